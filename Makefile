# A thin front to CMake. `make` builds. `make demo` and `make test` first install what is missing.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

# Debian's and Ubuntu's names, one group a line.
PACKAGES += build-essential cmake ninja-build pkg-config
PACKAGES += ecl libecl-dev libgc-dev libgmp-dev libedit-dev cl-swank netbase
PACKAGES += libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers libstb-dev
PACKAGES += libglfw3-dev libx11-dev libxcb1-dev libimgui-dev
PACKAGES += libshaderc-dev glslc glslang-dev spirv-tools spirv-headers
PACKAGES += libspirv-cross-c-shared-dev
PACKAGES += libcmocka-dev
PACKAGES += libxxhash-dev libexif-dev libdeflate-dev libassimp-dev

TEST_PACKAGES += vulkan-validationlayers glslang-tools
TEST_PACKAGES += git dpkg-dev file man-db ffmpeg
TEST_PACKAGES += xvfb xauth xdotool
TEST_PACKAGES += x11-apps openbox chromium
TEST_PACKAGES += locales libegl-dev libegl-mesa0 libgl1-mesa-dri
TEST_PACKAGES += sway grim wtype libwayland-cursor0 libwayland-egl1
# Any Emacs or Node.js will do, and Debian's would replace one from elsewhere.
TEST_PACKAGES += slime $(if $(shell command -v emacs),,emacs-nox)
TEST_PACKAGES += $(if $(shell command -v npm),,nodejs npm)

BENCH_PACKAGES += imagemagick

.PHONY: all demo test snapshots bench clean packages test-packages bench-packages

all: $(BUILD)/CMakeFiles/cmake.check_cache
	cmake --build $(BUILD) --parallel $(JOBS)

$(BUILD)/CMakeFiles/cmake.check_cache:
	cmake -S . -B $(BUILD) $(if $(shell command -v ninja),-G Ninja) $(CMAKE_FLAGS) || \
	  { rm -f $@ $(BUILD)/CMakeCache.txt; exit 1; }

demo: packages
	@$(MAKE) --no-print-directory all
	$(BUILD)/clsl demo circle -o "$(abspath $(BUILD))/circle.png"
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then \
	  echo "Opening a window: Esc closes it."; $(BUILD)/clsl demo circle; fi

# TESTS may be a regular expression for the names of some, such as shell/.
test: test-packages $(BUILD)/glfw-wayland
	@$(MAKE) --no-print-directory all
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error \
	  $(if $(TESTS),--tests-regex '$(TESTS)')

# Debian's GLFW 3.3 for Wayland would replace the one for X11, so it is only unpacked. Without it,
# the test under Wayland is skipped.
$(BUILD)/glfw-wayland: | test-packages
	-@if command -v apt-get >/dev/null && ! pkg-config --atleast-version=3.4 glfw3; then \
	  mkdir -p $(BUILD) && cd $(BUILD) && apt-get download -qq libglfw3-wayland && \
	  dpkg-deb --extract libglfw3-wayland_*.deb glfw-wayland && rm libglfw3-wayland_*.deb; fi

# Rewrites the generated code that the test compiler/snapshots expects.
snapshots: all
	$(BUILD)/clsl run tests/support/run.lisp tests/compiler/snapshots.lisp rewrite

# GROUPS may name some of those in docs/performance.md.
bench: bench-packages
	@$(MAKE) --no-print-directory all
	$(BUILD)/tests/bench/bench run tests/bench/harness/run.lisp $(BUILD) $(GROUPS)

packages:
	@.ci/install-packages $(PACKAGES)

test-packages:
	@.ci/install-packages $(PACKAGES) $(TEST_PACKAGES)

bench-packages:
	@.ci/install-packages $(PACKAGES) $(TEST_PACKAGES) $(BENCH_PACKAGES)

clean:
	rm -rf $(BUILD)
