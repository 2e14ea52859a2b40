;;;; The words of uniformity reports: the chain, and advice that fits the case.

(load (project-file "tests/support/repair.lisp"))

(defun report (&rest body)
  (princ-to-string (refusal-of (apply #'shader-of (subst '(> (x uv) 0.5) 'c body)))))
(defun compute-report (&rest body)
  (princ-to-string (refusal-of `(define-shader s (:compute :workgroup-size (8)) (&shared (tile :int)) ,@body))))

(check-equal "In S: (FWIDTH UV) takes a derivative across a 2x2 quad of fragments, so it
needs uniform control flow. Here it runs in a branch of
(IF (> (X UV) 0.5) ...), whose test depends on UV, an input, which may differ
from one fragment to the next.
Compute it where every fragment does, by (USE-REPAIR) or `clsl check --fix`:
    (LET ((WIDTH (FWIDTH UV)))
      (IF (> (X UV) 0.5) (VEC4 WIDTH 0 1) (VEC4 0)))
(DECLARE (DERIVATIVES :ANALYTIC)) at the start of S allows it anywhere.
If a quad never splits here, relax the rule round the operation:
(DECLARE (DERIVATIVE-UNIFORMITY :WARNING)), or :OFF.
  in: (FWIDTH UV)"
             (report '(if c (vec4 (fwidth uv) 0 1) (vec4 0))))

(check-mentions (report '(if c (sample tex uv :bias 1) (vec4 0)))
                "(LET ((TEXEL (SAMPLE TEX UV :BIAS 1)))" "a :LEVEL, or a :DDX and a :DDY, in place of its :BIAS.")

;;; The chain

(define-function slope ((p :float)) (dfdx p))
(define-function decides ((test :bool) (p :float)) (if test (dfdx p) 0))
(define-function dropping ((p :float)) (when (< p 0) (discard)) (fwidth p))
(defmacro provided (test then) `(if ,test ,then 0))

(check-mentions (report '(vec4 (if c (slope u) 0))) "(SLOPE U) calls SLOPE, where (DFDX P)" "Here SLOPE is called in a branch")
(check-mentions (report '(vec4 (decides c u)))
                "In DECIDES it runs in a branch of (IF TEST ...), whose test depends on the parameter TEST, whose argument in"
                ";; In DECIDES: (LET ((DX (DFDX P)))" "round the operation in DECIDES")
(check-mentions (report '(vec4 (provided c (dfdx u)))) "a branch of (PROVIDED (> (X UV) 0.5) ...)")
(check-mentions (report '(vec4 (if (and c (> (slope u) 0)) 1 0)))
                "that does more than compute a value, so whether it is reached depends on UV")
(check-mentions (report '(when c (return-from s (vec4 0))) '(vec4 (dfdx u)))
                "after some fragments may have left, by (RETURN-FROM S (VEC4 0)) in a branch of (WHEN")
(check-mentions (report '(dotimes (i 4) (dfdx u) (when c (return))) '(vec4 0))
                "in the loop (DOTIMES (I 4) ...), which some fragments may have left in an earlier round, by (RETURN)")
(check-mentions (report '(vec4 (loop for i from 0 below (int (aref rw 0)) sum (dfdx u))))
                "in the loop (LOOP FOR I FROM 0 BELOW" "RW, a writable storage buffer")

(check-mentions (report '(dotimes (i 4) (when c (return)) (when (> u 0) (return-from s (vec4 0)))) '(vec4 (dfdx u)))
                "after (DOTIMES (I 4) ...), which has an exit to somewhere further out, and which some fragments may leave sooner")
(check-mentions (report '(vec4 (if c (funcall #'dfdx u) 0))) "In S: (FUNCALL #'DFDX U) calls DFDX, which takes a derivative")

;;; The changed part

(let ((text (report `(let ((sum 0.0))
                       (when c
                         ,@(loop for i below 20 collect `(incf sum (dfdx (* u ,i)))))
                       (vec4 sum)))))
  (check-mentions text "(LET ((DX (DFDX (* U 0))) ...) (WHEN (> (X UV) 0.5) (INCF SUM DX) ...))"))

;;; Advice, where there is no repair

(check-mentions (report '(let ((p uv)) (dotimes (i 9) (when (> (x (sample tex p)) 0.5) (return)) (incf p 0.1)) (vec4 p 0 1)))
                "to the next. (DECLARE (DERIVATIVES :ANALYTIC)) at the start of S allows it anywhere."
                "So does a :LEVEL, or a :DDX and a :DDY. It cannot move out of the loop, where P changes.")
(check-mentions (report '(let ((sum (vec4 0))) (when c (dotimes (i 3) (incf sum (sample tex (* uv i) :bias 1)))) sum))
                "where I changes" "in place of its :BIAS")
(check-mentions (report '(vec4 (loop for i below (int (x uv)) sum (dfdx (* i u)))))
                "allows it anywhere. It cannot move out of the loop, where I changes.")
(check-mentions (report '(let ((sum 0.0)) (when c (dotimes (i 3) (incf sum (dfdx (* i u))))) (vec4 sum)))
                "It cannot move out of the loop, where I changes.")
(check-mentions (report '(let ((p u)) (vec4 (if c (progn (setf p 2.0) (dfdx (* p 2))) 0))))
                "it uses P, which (SETF P ...) assigns on the way")
(check-mentions (report '(let ((p u)) (vec4 (if (> (incf p (x uv)) 0) (dfdx p) 0))))
                "it uses P, which (INCF P ...) assigns on the way")
(check-mentions (report '(let ((p u)) (when (< (y uv) 0) (return-from s (vec4 0))) (incf p) (vec4 (if c (dfdx p) 0))))
                "before the exit in (WHEN (< (Y UV) 0) ...)")
(check-mentions (report '(vec4 (if c (dfdx (float (atomic-incf (aref hits 0)))) 0)))
                "it uses (ATOMIC-INCF (AREF HITS 0)), which has an effect")
(check-mentions (report '(vec4 (if c (dropping u) 0))) "The call cannot move, since DROPPING has effects")
(check-mentions (report '(vec4 (if c (let ((p (* u 2))) (+ (dfdx p) (dropping p))) 0))) "Compute it and P before the branch")
(check-mentions (report '(vec4 (if c (subgroup-add u) 0))) "neutral value" "(SUBGROUP-UNIFORMITY :WARNING)")
(check-mentions (compute-report '(when (> tile 0) (barrier)))
                "(WHEN test work) (BARRIER)" "read it with WORKGROUP-UNIFORM-LOAD" "No declaration relaxes this.")
(check-mentions (compute-report '(dotimes (i (local-invocation-index)) (barrier))) "the same number of rounds")
(check-mentions (compute-report '(when (> (local-invocation-index) 0) (return-from s)) '(barrier))
                "Let no invocation leave early")

;;; A declaration on a caller

(check-mentions (report '(declare (derivative-uniformity :off)) '(vec4 (if c (slope u) 0)))
                "(DERIVATIVE-UNIFORMITY :OFF) in S does not reach into the functions" "It belongs in SLOPE, round (DFDX P)")
(check-mentions (report '(declare (derivatives :hardware)) '(vec4 (if c (slope u) 0)))
                "(DERIVATIVES :ANALYTIC) in place of (DERIVATIVES :HARDWARE) in S allows it anywhere")
(check-mentions (report '(flet ((local () (dfdx u)))
                          (vec4 (if c (locally (declare (derivative-uniformity :warning)) (local)) 0))))
                "It belongs in LOCAL")
(check (not (search "belongs" (report '(declare (derivative-uniformity :error)) '(vec4 (if c (slope u) 0))))))

;;; Every report has its parts, and fits a terminal

(dolist (case (refused-cases))
  (let* ((text (princ-to-string (apply #'refusal-of (getf case :forms))))
         (lines (clsl::split-string #\Newline text)))
    (unless (check (and (eql 0 (search "In S: " text))
                        (eql 0 (search "  in: (" (first (last lines))))
                        (search "depend" text)
                        (eq (null (search "quad" text)) (null (search "(DERIVATIVES :ANALYTIC)" text)))
                        (notany (lambda (line) (and (> (length line) 79) (char/= (char line 0) #\Space))) lines)))
      (write-line text))))
