// Runs an exported scene on WebGPU. The Lisp beside this describes the scene's render graph, and
// this draws it as runtime/render/ would. After #frames=N in the address, it stops at that frame.
const scene = JSON.parse(document.getElementById('scene').textContent, (key, value) => value ?? undefined);
const canvas = document.querySelector('canvas');
const notice = document.getElementById('notice');
const frameLimit = Number(new URLSearchParams(location.hash.slice(1)).get('frames'));
let device, blob, buffers, textures, passes;

const bytesAt = ([start, size]) => blob.subarray(start, start + size);
const flags = (table, names) => names.reduce((all, name) => all | table[name], 0);
const clamp = (number, low, high) => Math.min(Math.max(number, low), high);

async function inflate(base64) {
  const packed = new Blob([Uint8Array.from(atob(base64), char => char.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Textures and buffers

function makeTexture({width, height, layers, dimension, format, levels, usage, texels}) {
  const solid = dimension === '3d';
  const texture = device.createTexture({
    size: [width, height, layers], dimension: solid ? '3d' : '2d', format, mipLevelCount: levels,
    usage: flags(GPUTextureUsage, usage),
  });
  texels.forEach((range, mipLevel) => {
    const side = length => Math.max(length >> mipLevel, 1);
    const size = [side(width), side(height), solid ? side(layers) : layers];
    const rows = {bytesPerRow: range[1] / size[1] / size[2], rowsPerImage: size[1]};
    device.queue.writeTexture({texture, mipLevel}, bytesAt(range), rows, size);
  });
  return texture;
}

function makeBuffer(bytes, usage) {
  const buffer = device.createBuffer({size: bytes.length, usage: flags(GPUBufferUsage, ['COPY_DST', ...usage])});
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

const levelView = (texture, baseMipLevel = 0) => texture.createView({baseMipLevel, mipLevelCount: 1});

// The multisampled twin of a colour texture, or its depth.
function companion(texture, format, sampleCount) {
  return texture[`${format} ${sampleCount}`] ??= device.createTexture({
    size: [texture.width, texture.height], format, sampleCount, usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
}

const resamplerCode = `
  override halves: bool;
  override encodes: bool;
  @group(0) @binding(0) var source: texture_2d<f32>;
  @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 2) * 2 - 1, f32(i & 1) * 4 - 1, 0, 1);
  }
  @fragment fn mean(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(source));
    let span = select(vec2f(1), size / max(floor(size / 2), vec2f(1)), halves);
    let low = floor(at.xy) * span;
    let high = min(low + span, size);
    var sum = vec4f(0);
    for (var y = floor(low.y); y < high.y; y += 1) {
      for (var x = floor(low.x); x < high.x; x += 1) {
        let part = (min(vec2f(x, y) + 1, high) - max(vec2f(x, y), low)) / span;
        sum += part.x * part.y * textureLoad(source, vec2i(vec2f(x, y)), 0);
      }
    }
    let srgb = select(1.055 * pow(sum, vec4f(1 / 2.4)) - 0.055, 12.92 * sum, sum < vec4f(0.0031308));
    return select(sum, srgb, encodes);
  }`;
let resampler;

function makeResampler() {
  const source = {binding: 0, visibility: GPUShaderStage.FRAGMENT, texture: {sampleType: 'unfilterable-float'}};
  const sourceLayout = device.createBindGroupLayout({entries: [source]});
  return {module: device.createShaderModule({code: resamplerCode}), sourceLayout, pipelines: {},
          layout: device.createPipelineLayout({bindGroupLayouts: [sourceLayout]})};
}

// Copies a level of one texture to the next, or else to the canvas.
function resample(encoder, from, level, to) {
  const constants = {halves: +(from === to), encodes: +(from !== to && from.format.endsWith('srgb'))};
  const {module, layout, sourceLayout, pipelines} = resampler ??= makeResampler();
  const pipeline = pipelines[[to.format, from === to]] ??= device.createRenderPipeline({
    layout, vertex: {module}, fragment: {module, constants, targets: [{format: to.format}]},
  });
  const view = levelView(to, from === to ? level + 1 : 0);
  const pass = encoder.beginRenderPass({colorAttachments: [{view, loadOp: 'clear', storeOp: 'store'}]});
  pass.setPipeline(pipeline);
  const entries = [{binding: 0, resource: levelView(from, level)}];
  pass.setBindGroup(0, device.createBindGroup({layout: sourceLayout, entries}));
  pass.draw(3);
  pass.end();
}

// Passes

// What `entry` is to a bind group's layout, and a function that gives its resource.
function bind(entry, pass) {
  const image = textures[entry.texture];
  const exact = image?.format.startsWith('depth') ||
                image?.format.endsWith('32float') && !device.features.has('float32-filterable');
  switch (entry.kind) {
    case 'uniform':
      entry.bytes = bytesAt(entry.data).slice();
      entry.block = makeBuffer(entry.bytes, ['UNIFORM']);
      return [{buffer: {}}, () => ({buffer: entry.block})];
    case 'storage':
      return [{buffer: {type: entry.type}}, () => ({buffer: buffers[entry.buffer]})];
    case 'image':
      return [{storageTexture: {access: entry.access, format: image.format, viewDimension: entry.dimension}},
              () => (entry.access === 'read-only' ? image.front : written(pass, entry.texture))
                      .createView({mipLevelCount: 1, dimension: entry.dimension})];
    case 'texture': {
      const sampleType = entry.sampleType === 'float' && exact ? 'unfilterable-float' : entry.sampleType;
      return [{texture: {sampleType, viewDimension: entry.dimension}},
              () => image.front.createView({dimension: entry.dimension})];
    }
    case 'sampler': {
      const {compare, wrap} = entry;
      const filter = exact && !compare ? 'nearest' : entry.filter;
      if (filter !== entry.filter && !image.format.startsWith('depth'))
        notice.textContent = 'This device cannot filter 32-bit floats, so the picture may look blocky.';
      const sampler = device.createSampler({
        magFilter: filter, minFilter: filter, mipmapFilter: filter, compare,
        addressModeU: wrap, addressModeV: wrap, addressModeW: wrap,
        maxAnisotropy: filter === 'linear' ? entry.anisotropy : 1,
      });
      const type = compare ? 'comparison' : filter === 'linear' ? 'filtering' : 'non-filtering';
      return [{sampler: {type}}, () => sampler];
    }
  }
}

const written = (pass, index) => textures[index][pass.feedback.includes(index) ? 'back' : 'front'];

async function makePass(description) {
  const pass = structuredClone(description);
  const layouts = [];
  for (const entry of pass.entries) {
    const [kind, resource] = bind(entry, pass);
    entry.resource = resource;
    (layouts[entry.group] ??= []).push({binding: entry.binding, visibility: flags(GPUShaderStage, entry.stages), ...kind});
  }
  pass.layouts = Array.from(layouts, (entries = []) => device.createBindGroupLayout({entries}));
  const layout = device.createPipelineLayout({bindGroupLayouts: pass.layouts});
  const stage = ({code, constants}) => ({
    module: device.createShaderModule({label: pass.name, code}),
    constants: Object.fromEntries(constants.map(({id, scalar, data}) =>
      [id, new DataView(bytesAt(data).slice().buffer)[`get${scalar}`](0, true)])),
  });
  const {draw} = pass;
  pass.pipeline = await (!draw
    ? device.createComputePipelineAsync({layout, compute: stage(pass.compute)})
    : device.createRenderPipelineAsync({
      layout, primitive: draw.primitive, multisample: {count: draw.samples},
      vertex: {...stage(pass.vertex), buffers: draw.inputs},
      fragment: pass.fragment && {...stage(pass.fragment), targets: draw.targets},
      depthStencil: draw.depth && {format: 'depth32float', depthWriteEnabled: false, ...draw.depth},
    }));
  return pass;
}

function beginDrawing(encoder, pass) {
  const {colors, clear, samples, depth} = pass.draw;
  const colorAttachments = colors.map(index => {
    const texture = written(pass, index);
    return {
      view: levelView(samples > 1 ? companion(texture, texture.format, samples) : texture),
      resolveTarget: samples > 1 ? levelView(texture) : undefined,
      loadOp: clear ? 'clear' : 'load', clearValue: clear, storeOp: 'store',
    };
  });
  const owner = written(pass, colors[0]);
  owner.hasDepth &&= pass.draw.keepsDepth;
  const depthStencilAttachment = depth && {
    view: levelView('texture' in depth ? written(pass, depth.texture) : companion(owner, 'depth32float', samples)),
    depthLoadOp: owner.hasDepth ? 'load' : 'clear', depthClearValue: depth.far, depthStoreOp: 'store',
  };
  owner.hasDepth ||= !!depth;
  if (!pass.fragment)
    encoder.beginRenderPass({colorAttachments: colorAttachments.splice(0)}).end();
  return encoder.beginRenderPass({colorAttachments, depthStencilAttachment});
}

function recordDraws(commands, {inputs, indices, indexFormat, ranges, indirect, indirectCount}) {
  const method = indexFormat ? 'drawIndexed' : 'draw';
  inputs.forEach(({buffer}, slot) => commands.setVertexBuffer(slot, buffers[buffer]));
  if (indexFormat)
    commands.setIndexBuffer(buffers[indices], indexFormat);
  for (const range of ranges)
    commands[method](...range);
  for (let i = 0; i < indirectCount; i++)
    commands[`${method}Indirect`](buffers[indirect], i * (indexFormat ? 20 : 16));
}

function record(encoder, pass) {
  const {draw} = pass;
  const commands = draw ? beginDrawing(encoder, pass) : encoder.beginComputePass();
  commands.setPipeline(pass.pipeline);
  pass.layouts.forEach((layout, group) => {
    const entries = pass.entries.filter(entry => entry.group === group)
                                .map(({binding, resource}) => ({binding, resource: resource()}));
    commands.setBindGroup(group, device.createBindGroup({layout, entries}));
  });
  if (draw)
    recordDraws(commands, draw);
  else if (Array.isArray(pass.groups))
    commands.dispatchWorkgroups(...pass.groups);
  else
    commands.dispatchWorkgroupsIndirect(buffers[pass.groups], 0);
  commands.end();
  for (const texture of pass.writes.map(index => written(pass, index)))
    for (let level = 0; level + 1 < texture.mipLevelCount; level++)
      resample(encoder, texture, level, texture);
  for (const image of pass.feedback.map(index => textures[index]))
    [image.front, image.back] = [image.back, image.front];
}

// Uniforms, and the inputs that are supplied to them

const viewOf = (pass, value) => new DataView(pass.entries[value.entry].bytes.buffer, value.offset);

function store(pass, value, numbers) {
  numbers.forEach((number, i) => viewOf(pass, value)[`set${value.scalar}`](
    i * value.stride, value.scalar === 'Float32' ? number : Math.floor(number), true));
}

const load = (pass, value) => Array.from({length: value.count}, (_, i) =>
  viewOf(pass, value)[`get${value.scalar}`](i * value.stride, true));

const input = {mouse: [0, 0], motion: [0, 0], buttons: 0, pressed: 0, wheel: 0, keys: new Set()};
const isSupplied = name => scene.passes.some(pass => pass.values.some(value => value.supplied === name));
let clock, camera;

function startCamera({eye, target, angle}) {
  const [x, y, z] = eye.map((part, i) => part - target[i]);
  return {target, angle, azimuth: Math.atan2(x, z), elevation: Math.atan2(y, Math.hypot(x, z)),
          distance: Math.hypot(x, y, z)};
}

function cameraAxes({azimuth, elevation}) {
  const east = Math.sin(azimuth), south = Math.cos(azimuth), rise = Math.sin(elevation), run = Math.cos(elevation);
  return [[south, 0, -east], [-rise * east, run, -rise * south], [run * east, rise, run * south]];
}

function moveCamera(turn, pan, zoom) {
  if (!['view-matrix', 'projection-matrix', 'eye-position'].some(isSupplied))
    return;
  camera.azimuth -= Math.PI * turn[0];
  camera.elevation = clamp(camera.elevation + Math.PI * turn[1], 0.01 - Math.PI / 2, Math.PI / 2 - 0.01);
  camera.distance = clamp(camera.distance * 0.9 ** zoom, 1e-6, 1e12);
  const [right, up] = cameraAxes(camera), span = 2 * camera.distance * Math.tan(camera.angle / 2);
  camera.target = camera.target.map((part, i) => part + span * (pan[1] * up[i] - pan[0] * right[i]));
  clock.sinceChange = 0;
}

function suppliedInputs() {
  const {width, height} = scene, axes = cameraAxes(camera), held = input.buttons | input.pressed;
  const eye = camera.target.map((part, i) => part + camera.distance * axes[2][i]);
  const focal = Math.min(width, height) / Math.tan(camera.angle / 2);
  const near = camera.distance / 100, far = camera.distance * 1000, depth = far / (near - far);
  return {
    'time': [clock.time], 'time-step': [clock.step], 'frame': [clock.frame],
    'frames-since-change': [clock.sinceChange],
    'mouse': input.mouse, 'mouse-uv': [input.mouse[0] / width, input.mouse[1] / height],
    'mouse-motion': [input.motion[0] / width, input.motion[1] / height],
    'mouse-buttons': [1, 2, 4].map(bit => +!!(held & bit)), 'mouse-wheel': [input.wheel],
    'eye-position': eye,
    'view-matrix': [...[0, 1, 2].flatMap(column => [...axes.map(axis => axis[column]), 0]),
                    ...axes.map(axis => -axis.reduce((sum, part, i) => sum + part * eye[i], 0)), 1],
    'projection-matrix': [focal / width, 0, 0, 0, 0, focal / height, 0, 0, 0, 0, depth, -1, 0, 0, near * depth, 0],
  };
}

function followPointer(event) {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / scene.width, box.height / scene.height);
  const at = [(event.clientX - box.left - box.width / 2) / scale + scene.width / 2,
              (event.clientY - box.top - box.height / 2) / scale + scene.height / 2];
  const moved = at.map((part, i) => event.type === 'pointerenter' ? 0 : part - input.mouse[i]);
  const share = moved.map(part => part / Math.min(scene.width, scene.height));
  if (input.buttons)
    moveCamera(input.buttons & 1 ? share : [0, 0], input.buttons & 1 ? [0, 0] : share, 0);
  input.motion = input.motion.map((part, i) => part + moved[i]);
  input.mouse = at;
  input.pressed |= input.buttons = event.buttons;
  if (event.type === 'pointerdown')
    canvas.setPointerCapture(event.pointerId);
}

function followKey(event) {
  const key = event.code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt)(Left|Right)$/, '').toLowerCase();
  input.keys[event.type === 'keydown' ? 'add' : 'delete'](`key-down-${key}`);
  if (event.type === 'keyup' || event.ctrlKey || event.metaKey || event.target.matches('input'))
    return;
  const action = isSupplied(`key-down-${key}`) ? () => {} : {
    space: () => clock.paused = !clock.paused,
    r: restart,
    f: () => document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen(),
  }[key];
  if (action) {
    event.preventDefault();
    action();
  }
}

function listen() {
  for (const type of ['pointerenter', 'pointerdown', 'pointermove', 'pointerup', 'pointercancel'])
    canvas.addEventListener(type, followPointer);
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    const notches = -event.deltaY / (event.deltaMode ? 3 : 100);
    input.wheel += notches;
    moveCamera([0, 0], [0, 0], notches);
    if (['mouse-wheel', 'view-matrix', 'eye-position'].some(isSupplied))
      event.preventDefault();
  });
  addEventListener('keydown', followKey);
  addEventListener('keyup', followKey);
  addEventListener('blur', () => input.keys.clear());
}

// Controls

const adjusted = new Map();

function addControl(pass, value) {
  const numbers = load(pass, value), label = document.createElement('label');
  const readout = document.createElement('output');
  const show = () => readout.value = numbers.map(number => +number.toPrecision(3)).join(' ');
  const add = (properties, read) => label.append(Object.assign(document.createElement('input'), properties, {
    oninput: ({target}) => {
      read(target);
      show();
      adjusted.set(value.name, numbers);
      clock.sinceChange = 0;
      for (const user of passes.filter(({values}) => values.some(({name}) => name === value.name)))
        user.hasRun = false;
    },
  }));
  const slider = (i, [min, max]) => add(
    {type: 'range', min, max, step: value.scalar === 'Float32' ? 'any' : 1, value: numbers[i]},
    element => numbers[i] = element.valueAsNumber);
  label.append(Object.assign(document.createElement('span'), {textContent: value.name}));
  if (value.control === 'color') {
    const hex = numbers.slice(0, 3).map(part => Math.round(255 * clamp(part, 0, 1)).toString(16).padStart(2, '0'));
    add({type: 'color', value: `#${hex.join('')}`},
        element => numbers.splice(0, 3, ...element.value.match(/\w\w/g).map(part => parseInt(part, 16) / 255)));
    if (numbers.length > 3)
      slider(3, [0, 1]);
  } else {
    numbers.forEach((number, i) => value.control === 'slider'
      ? slider(i, value.range)
      : add({type: 'checkbox', checked: !!number}, element => numbers[i] = +element.checked));
  }
  show();
  label.append(readout);
  document.getElementById('controls').append(label);
}

function addControls() {
  const seen = new Set();
  for (const pass of passes)
    for (const value of pass.values)
      if (value.control && !seen.has(value.name) && seen.add(value.name))
        addControl(pass, value);
}

// Frames

function restart() {
  buffers = scene.buffers.map(range => makeBuffer(bytesAt(range), ['STORAGE', 'VERTEX', 'INDEX', 'INDIRECT']));
  for (const image of textures) {
    image.front = makeTexture(image);
    image.back = image.doubled && makeTexture(image);
  }
  passes.forEach(pass => pass.hasRun = false);
  camera = startCamera(scene.camera);
  clock = {time: scene.time, step: 1 / 60, frame: 0, sinceChange: 0, paused: clock?.paused};
}

// While it is paused, a frame leaves out the passes that would move it on.
function drawFrame() {
  const encoder = device.createCommandEncoder(), inputs = suppliedInputs();
  for (const pass of passes) {
    if (pass.hasRun && (pass.once || clock.paused && pass.advances))
      continue;
    inputs.resolution = pass.size;
    for (const value of pass.values) {
      const numbers = value.supplied ? inputs[value.supplied] ?? [+input.keys.has(value.supplied)]
                                     : adjusted.get(value.name);
      store(pass, value, numbers?.slice(0, value.count) ?? []);
    }
    for (const {block, bytes} of pass.entries.filter(entry => entry.block))
      device.queue.writeBuffer(block, 0, bytes);
    for (let round = 0; round < pass.repeat; round++)
      record(encoder, pass);
    pass.hasRun = true;
  }
  resample(encoder, textures[scene.shown].front, 0, canvas.getContext('webgpu').getCurrentTexture());
  device.queue.submit([encoder.finish()]);
  input.motion = [0, 0];
  input.pressed = 0;
  clock.started = true;
  clock.sinceChange += !clock.paused;
}

function giveUp(sentence) {
  document.body.dataset.state = 'failed';
  notice.textContent = sentence;
}

async function start() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter)
    return giveUp('This browser has no WebGPU, so this is only a still of the scene.');
  const requiredLimits = {};
  for (const name in adapter.limits)
    requiredLimits[name] = adapter.limits[name];
  device = await adapter.requestDevice({requiredLimits, requiredFeatures: [...adapter.features]});
  device.onuncapturederror = ({error}) => document.body.dataset.state === 'failed' || blame(error);
  device.lost.then(blame);
  canvas.getContext('webgpu').configure({device, format: navigator.gpu.getPreferredCanvasFormat()});
  notice.textContent = '';
  blob = await inflate(document.getElementById('blob').textContent);
  textures = structuredClone(scene.textures);
  passes = await Promise.all(scene.passes.map(makePass));
  restart();
  addControls();
  listen();
  for (let then = performance.now(); document.body.dataset.state !== 'failed';) {
    drawFrame();
    await device.queue.onSubmittedWorkDone();
    if (document.body.dataset.state !== 'failed')
      document.body.dataset.state = clock.frame + 1 === frameLimit ? 'stopped' : 'running';
    if (clock.frame + 1 === frameLimit)
      return;
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    // A tab that has been hidden would come back with one huge step.
    clock.step = frameLimit ? 1 / 60 : Math.min((now - then) / 1000, 1);
    then = now;
    if (!clock.paused && clock.started) {
      clock.time += clock.step;
      clock.frame++;
    }
  }
}

const blame = ({message}) => giveUp(`This browser's WebGPU cannot run the scene, so this is only a still. ${message}`);
start().catch(blame);
