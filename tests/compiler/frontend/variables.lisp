;;;; Shader variables, variables that start as NIL, and enums.

(load (project-file "tests/support/language.lisp"))
(define-opaque)

(defun red (shader &rest options)
  (aref (pixel (apply #'render shader :width 1 :height 1 :format :rgba32f options) 0 0) 0))

;;; Shader variables

(define-shader-variable *count* 10)
(define-shader-variable *double* (* 2 *count*) "Starts from another.")
(define-function tick () (incf *count*))
(define-function with-count ((n :int)) (let ((*count* n)) (when (> n 0) (return-from with-count (tick))) -1))

(check-gives (values (tick) *double* (tick)) 11 20 12)
(check-gives (values (let ((*count* 1) (old *count*)) (+ old (tick))) *count*) 12 10)
(check-gives (values (with-count (opaque 5)) (with-count 0) *count*) 6 -1 10)
(check-gives (progn (loop repeat 3 do (multiple-value-bind (*count*) (values 0) (loop-finish))) *count*) 10)
(check-gives (let ((peek (let ((*count* 1)) (lambda () *count*)))) (funcall peek)) 10)

(define-shader-variable *place* (xy (fragment-coord)))
(define-shader placed :fragment () (incf *place* (tick)) (vec4 *place* 0 1))
(check-equal #(12.5 11.5 0.0 1.0) (pixel (render 'placed :width 2 :height 1 :format :rgba32f) 1 0))
(define-shader-variable *count* 20)
(check-equal 21.5 (red 'placed))

;; A LET that was checked before the name was a shader variable binds dynamically afterwards.
(define-function peek () 0)
(define-shader late :fragment () (let ((*late* 3)) (vec4 (peek))))
(define-shader-variable *late* 1)
(define-function peek () *late*)
(check-equal 3.0 (red 'late))

(check-refused (when (> *count* 0) (dfdx p)) "*COUNT*, a shader variable")
(check-refused (dotimes (*count* 3)) "only LET")
(check-refused (setf *count* 1.5) "*COUNT*" ":INT")
(check-refused *cuont* "*CUONT*")
(check-definition-refused (define-shader-variable *bad* (tick)) "effect")
(check-definition-refused (define-shader-variable *count* (1+ *double*)) "in terms of itself")
(check-definition-refused (define-shader-constant +bad+ *count*) "not constant")
(check-definition-refused (define-shader misplaced :vertex () (vec4 *place* 0 1)) "only in fragment")

;;; NIL

(check-gives (let (a b (c nil))
               (cond ((> (opaque 1) 2) (setf a 1 b (vec2 1))) (t (setf a 2.5 b (vec2 2))))
               (when (> a 3) (setf c t))
               (values a b c))
             2.5 #(2.0 2.0) nil)
(check-gives (let (last) (loop (setf last (opaque 3)) (when (> last 2) (return))) last) 3)
(check-refused (let (a) (dotimes (i n) (setf a p)) (+ a 1)) "A is still NIL" ":FLOAT")
(check-refused (let (best) (dotimes (i 3) (when (or (not best) (< p best)) (setf best p)))) "BEST is still NIL")
(check-refused (let (a) (setf a 1.5) (setf a nil)) "stores NIL")

;;; Enums

(define-enum finish :matte :metal :glass)
(define-enum element :wood :metal :glass :water)
(define-struct material (kind finish :default :metal) (shine :float :default (* 2 (opaque 1))))
(define-function number-of ((e element)) (int e))
(define-function pick-finish ((n :int)) (if (> n 0) :matte :glass))

(check-gives (values (make-material) (pick-finish 1) (int (pick-finish 0)) :anything)
             (:kind :metal :shine 2.0) :matte 2 :anything)
(check-gives (let ((k (if (> (opaque 1) 0) :glass :metal)))
               (values (number-of k) (int (material-kind (make-material :kind k))) (eq k :glass)))
             2 2 t)
(check-gives (let ((k :glass)) (dotimes (i (opaque 1)) (setf k (case k (:glass :water) (t :wood)))) k) :water)
(check-gives (values (loop for k in '(:matte :glass) count (eql k (pick-finish 0)))
                     (case (pick-finish (opaque 0)) (:matte 1) (:metal 2) (:glass 3))
                     (ecase (opaque 7) (1 (vec2 1)))
                     (select (> (opaque 1) 0) :wood :water))
             1 3 #(0.0 0.0) :wood)

(define-shader finished :fragment (&uniform (kind finish :default :glass)) (vec4 (int kind)))
(check-equal 2.0 (red 'finished))
(check-equal 1.0 (red 'finished :uniforms '(:kind :metal)))
(check-signals clsl-error (red 'finished :uniforms '(:kind :wood)) ":MATTE, :METAL or :GLASS")
(check-equal #(:glass :matte) (buffer-contents (make-buffer '(:array finish) '(:glass :matte))))
(define-enum finish :glass :matte :metal)
(check-equal 0.0 (red 'finished))

(check-signals warning (gpu-eval '(case (pick-finish 1) (:wood 1) (t 2))) ":WOOD never matches")
(check-signals warning (gpu-eval '(ecase (pick-finish 1) (:matte 1))) ":GLASS and :METAL")
(check-refused (vec4 (if (> p 0) :up :down)) "(define-enum name :UP :DOWN)")
(check-refused (make-material :kind :wood) ":WOOD" ":GLASS, :MATTE and :METAL")
(check-refused (make-material :kind 1) "FINISH")
(check-refused (number-of (pick-finish k)) "FINISH" "ELEMENT")
(check-refused (+ 1 (pick-finish k)) "INT")
(check-definition-refused (define-enum twice :a :a) "twice")
(check-definition-refused (define-enum odd a) "keyword")
(check-definition-refused (define-struct odd (a :float :default (vec2 1))) "the field A")

;;; A struct as a vertex input

(define-struct corner (position :vec2) (shade :float))
(define-shader corners :vertex ((v corner))
  (with-slots (position shade) v
    (values (vec4 position 0 1) :shade shade)))
(define-shader shaded :fragment ((shade :float)) (vec4 shade))
(check-equal 0.5 (red '(:vertex corners :fragment shaded)
                      :vertices '(:position ((-1 -1) (3 -1) (-1 3)) :shade (0.5 0.5 0.5))))
(check-definition-refused (define-shader odd :vertex ((v corner) (shade :float)) (vec4 shade)) "second attribute")
