;;;; LOAD-MESH and :MESH.

(define-shader place :vertex ((position :vec3) (normal :vec3) (tangent :vec4) (uv :vec2) (color :vec4))
  (values (vec4 (swizzle position :xy) 0.5 1) :n (vec4 normal 0) :tangent tangent :st (vec4 uv 0 0) :tint color))
(define-shader attributes :fragment ((n :vec4) (tangent :vec4) (st :vec4) (tint :vec4))
  (values n tangent st tint))
(define-program facts :vertex place :fragment attributes)

(defun facts (mesh &optional (x 1) (y 2))
  "The normal, tangent, uv and colour at a pixel of four by four."
  (mapcar (lambda (image) (pixel image x y))
          (multiple-value-list (render 'facts :mesh mesh :width 4 :height 4 :format :rgba32f :cull :back))))

(defparameter *corners* '("v -1 -1 0" "v 1 -1 0" "v 1 1 0" "v -1 1 0"))

;; A quad with no normals, and one whose texture is mirrored.
(apply #'write-lines "quad é.obj" `(,@*corners* "vt 0 0" "vt 1 0" "vt 1 1" "vt 0 1" "f 1/1 2/2 3/3 4/4"))
(defparameter *quad* '(#(0 0 1 0) #(1 0 0 1) #(0.375 0.625 0 0) #(1 1 1 1)))
(check-near *quad* (facts "quad é.obj"))
(check-near *quad* (facts (load-mesh #p"quad é.obj")))
(check-mentions (princ-to-string (load-mesh "quad é.obj")) "4 vertices, 2 triangles")
(apply #'write-lines "mirrored.obj" `(,@*corners* "vt 1 0" "vt 0 0" "vt 0 1" "vt 1 1" "f 1/1 2/2 3/3 4/4"))
(check-near #(-1 0 0 -1) (second (facts "mirrored.obj")))

;; As Windows saves it, with a material that is missing, a line, and no last newline.
(clsl::write-file "SAVED.OBJ" (format nil (format nil "~~c~~{~~a~~^~c~~%~~}" #\Return) (code-char #xfeff)
                                      `(,@*corners* "mtllib absent.mtl" "usemtl red" "vt 0 0" "vt 1 0" "vt 1 1"
                                                    "vt 0 1" "f 1/1 2/2 3/3 4/4" "o edge" "l 1 2")))
(check-near *quad* (facts "SAVED.OBJ"))

(write-lines "a.ply" "ply" "format ascii 1.0" "element vertex 3" "property float x" "property float y"
             "property float z" "property uchar red" "property uchar green" "property uchar blue"
             "element face 1" "property list uchar int vertex_indices" "end_header"
             "-1 -1 0 255 0 51" "3 -1 0 255 0 51" "-1 3 0 255 0 51" "3 0 1 2")
(check-near '(#(0 0 1 0) #(1 0 0 1) #(0 0 0 0) #(1 0 0.2 1)) (facts "a.ply"))

(check-run 0 (run "sh" "-c" "sed 's/$/\\r/' a.ply | head -c -2 >saved.ply"))
(check-near (facts "a.ply") (facts "saved.ply"))

(write-lines "a.stl" "solid a" "facet normal 0 0 0" "outer loop" "vertex -1 -1 0" "vertex 3 -1 4"
             "vertex -1 3 0" "endloop" "endfacet" "endsolid a")
(check-near #(-0.7071 0 0.7071 0) (first (facts "a.stl")))

;; One small triangle, which two nodes put in opposite corners.
(clsl::write-file "a.bin" (coerce '(0.0 0.0 0.0 1.0 0.0 0.0 0.0 1.0 0.0) '(vector single-float)))
(write-lines "a.gltf"
             (substitute #\" #\' "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1]}],
               'nodes': [{'mesh': 0, 'translation': [-1, -1, 0]}, {'mesh': 0}],
               'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],
               'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],
               'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'a.bin', 'byteLength': 36}]}"))
(check-near '(1 1 0) (loop for (x y) in '((0 3) (2 1) (0 0)) collect (aref (first (facts "a.gltf" x y)) 2)))

;; A file that has been saved is read again.
(apply #'write-lines "quad é.obj" `(,@*corners* "f 1 2 3"))
(check-mentions (princ-to-string (load-mesh "quad é.obj")) "1 triangle>")

;;; Bad files and bad uses

(write-lines "empty.obj")
(write-lines "words.glb" "This is not a model, whatever its name may say.")
(apply #'write-lines "range.obj" `(,@*corners* "f 1 2 9"))
(apply #'write-lines "points.obj" *corners*)
(write-lines "nan.obj" "v nan 0 0" "v 1 0 0" "v 0 1 0" "f 1 2 3")
(write-lines "claims.ply" "ply" "format binary_little_endian 1.0" "element vertex 2000000000" "property float x"
             "property float y" "property float z" "element face 1" "property list uchar int vertex_indices"
             "end_header" "short")
(check-run 0 (run "sh" "-c" "head -n 4 a.ply >header.ply; head -n -1 a.ply >cut.ply"))
(run "truncate" "-s" "300M" "huge.obj")
(delete-file "a.bin")
(run "touch" "a.gltf")
(loop for (path mention) in '(("empty.obj" "damaged") ("words.glb" "damaged") ("range.obj" "out of range")
                              ("points.obj" "no triangles") ("nan.obj" "") ("claims.ply" "damaged")
                              ("header.ply" "cut short") ("cut.ply" "cut short")
                              ("huge.obj" "256 MiB") ("a.gltf" "a.bin") ("absent.obj" "no such file"))
      do (check-signals clsl-error (load-mesh path) path mention))
(check-signals clsl-error (load-mesh 3) "not the name")

(define-shader weighted :vertex ((position :vec4) (weight :float)) (* weight position))
(define-shader white :fragment () (vec4 1))
(check-signals clsl-error (render '(:vertex weighted :fragment white) :mesh "a.ply") "WEIGHT" "A mesh gives POSITION")
(check-near #(1 1 1 1) (pixel (render '(:vertex weighted :fragment white) :mesh "a.ply" :vertices '(:weight (1 1 1))) 0 0))
(check-signals clsl-error (render 'white :mesh "a.ply") "no vertex stage")
(check-signals clsl-error (render 'facts :mesh 3) ":MESH takes")

;;; In a file, a path is looked for beside it.

(ensure-directories-exist "far/")
(run "cp" "a.ply" "far/near.ply")
(write-lines "far/scene.lisp" "(define-shader v :vertex ((position :vec4)) position)"
             "(define-shader f :fragment () (vec4 1))" "(define-program p :vertex v :fragment f)"
             "(define-scene lost (p :mesh \"lost.ply\"))" "(define-scene s (p :mesh \"near.ply\"))")
(check-run 0 (run-clsl "render" "far/scene.lisp" "-o" "a.png" "--size" "2x2"))
(check-mentions (nth-value 2 (run "env" "LD_DEBUG=files" *clsl* "check" "far/scene.lisp")) "lost.ply" "libecl")
(check (notany (lambda (name) (search name (file-text ".errors"))) '("assimp" "near.ply")))
