;;;; Colour spaces and tone mapping. "Linear" is light in the primaries of sRGB.

(in-package #:clsl-library)

(defmacro define-colour-function (name (colour &key by-channel (number `(vec3 ,colour)))
                                  documentation &body body)
  "BODY is for a :vec3. A :vec4 keeps its alpha. A number is one channel if BODY works BY-CHANNEL, and
otherwise stands for the form NUMBER."
  `(define-function ,name (,colour)
     ,documentation
     (typecase ,colour
       (:vec4 (vec4 (,name (swizzle ,colour :rgb)) (w ,colour)))
       (real ,(if by-channel `(let ((,colour (float ,colour))) ,@body) `(,name ,number)))
       (t (let ((,colour (the :vec3 ,colour))) ,@body)))))

(define-colour-function srgb-to-linear (colour :by-channel t)
  "The light that an sRGB COLOUR, as files and screens hold it, stands for."
  (select (<= colour 0.04045)
          (/ colour 12.92)
          (expt (/ (+ (max colour 0) 0.055) 1.055) 2.4)))

(define-colour-function linear-to-srgb (light :by-channel t)
  "LIGHT encoded for a file or a screen."
  (select (<= light 0.0031308)
          (* light 12.92)
          (- (* 1.055 (expt (max light 0.0031308) (/ 2.4))) 0.055)))

(define-function linear-luminance (light)
  "How bright LIGHT looks, with white at 1."
  (typecase light
    (real (float light))
    (:vec4 (linear-luminance (swizzle light :rgb)))
    (t (dot (the :vec3 light) (vec3 0.2126 0.7152 0.0722)))))

(define-colour-function hsv-to-rgb (hsv :number (vec3 hsv 1 1))
  "The colour of a hue in turns from red, and a saturation and value from 0 to 1. A number is a hue."
  (let* ((sixths (* 6 (fract (- (x hsv) (vec3 0 1/3 2/3)))))
         (pure (saturate (- (abs (- sixths 3)) 1))))
    (* (z hsv) (mix (vec3 1) pure (y hsv)))))

(define-colour-function rgb-to-hsv (colour)
  "COLOUR's hue in turns from red, its saturation and its value. Grey has a hue of 0."
  (let* ((red (x colour)) (green (y colour)) (blue (z colour))
         (value (max red green blue))
         (chroma (- value (min red green blue))))
    (if (> chroma 0)
        (let ((sixths (cond ((= value red) (/ (- green blue) chroma))
                            ((= value green) (+ 2 (/ (- blue red) chroma)))
                            (t (+ 4 (/ (- red green) chroma))))))
          (vec3 (fract (/ sixths 6)) (/ chroma value) value))
        (vec3 0 0 value))))

;;; Ottosson's Oklab. The matrices are written by rows, so the vector goes on their left.

(define-colour-function linear-to-oklab (light)
  "LIGHT's lightness, redness and yellowness in Oklab, where mixing gives even steps."
  (let ((cones (* light (mat3 0.4122214708 0.5363325363 0.0514459929
                              0.2119034982 0.6806995451 0.1073969566
                              0.0883024619 0.2817188376 0.6299787005))))
    (* (* (signum cones) (expt (abs cones) 1/3))
       (mat3 0.2104542553 0.7936177850 -0.0040720468
             1.9779984951 -2.4285922050 0.4505937099
             0.0259040371 0.7827717662 -0.8086757660))))

(define-colour-function oklab-to-linear (lab :number (vec3 lab 0 0))
  "The light of an Oklab colour, or of a lightness. Outside sRGB's gamut, a component is negative."
  (let ((roots (* lab (mat3 1 0.3963377774 0.2158037573
                            1 -0.1055613458 -0.0638541728
                            1 -0.0894841775 -1.2914855480))))
    (* (* roots roots roots)
       (mat3 4.0767416621 -3.3077115913 0.2309699292
             -1.2684380046 2.6097574011 -0.3413193965
             -0.0041960863 -0.7034186147 1.7076147010))))

(define-colour-function reinhard-tone-map (light :by-channel t)
  "LIGHT of any strength brought gently between 0 and 1, and still linear."
  (let ((light (max light 0)))
    (/ light (+ 1 light))))

(define-colour-function aces-tone-map (light :by-channel t)
  "LIGHT of any strength brought between 0 and 1 with a film's contrast, and still linear.
  This is Narkowicz's fit to the ACES curve."
  ;; The curve is at 1 long before 100, and the squares of a far greater light would overflow.
  (let ((light (clamp light 0 100)))
    (min (/ (* light (+ (* 2.51 light) 0.03)) (+ (* light (+ (* 2.43 light) 0.59)) 0.14)) 1)))
