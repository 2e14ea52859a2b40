;;;; The GGX surface, with the parameters of glTF. Its facets' slopes spread as the square of the
;;;; roughness, and hide each other by Smith's height-correlated model.

(in-package #:clsl-library)

(define-function facet-spread ((roughness :float))
  ;; A perfect mirror's highlight would be infinitely bright.
  (max (* roughness roughness) 1e-3))

(define-function facet-area ((cosine :float) (spread :float))
  ;; The cosine times 1 + 2 Lambda, in Smith's terms.
  (sqrt (mix (* cosine cosine) 1 (* spread spread))))

(define-added-function ggx-reflectance
    ((normal :vec3) (view :vec3) (light :vec3) (albedo :vec3) (roughness :float) (metalness :float))
  "What a surface sends towards VIEW of a light of strength 1 in the direction LIGHT: its BRDF times
  the cosine. All three are unit vectors that point away from the surface."
  (let ((lit (dot normal light))
        (seen (max (dot normal view) 1e-4))
        (between (+ view light)))
    (if (and (> lit 0) (> (dot between between) 0))
        (let* ((facet (normalize between))
               (spread (facet-spread roughness))
               ;; The sine is from a cross product, since 1 - cos^2 is too coarse for a highlight.
               (sine (cross normal facet))
               (density (/ (expt (/ spread (+ (dot sine sine) (expt (* spread (dot normal facet)) 2))) 2)
                           pi))
               (visibility (/ 0.5 (+ (* lit (facet-area seen spread)) (* seen (facet-area lit spread)))))
               (grazing (expt (- 1 (saturate (dot view facet))) 5))
               (gloss (* density visibility)))
          (* lit (mix (mix (/ albedo pi) gloss (mix 0.04 1 grazing))
                      (* gloss (mix albedo 1 grazing))
                      metalness)))
        (vec3 0))))

(define-function stretched ((vector :vec3) (normal :vec3) (spread :float))
  (normalize (mix (* (dot vector normal) normal) vector spread)))

(define-added-function random-ggx-direction ((normal :vec3) (view :vec3) (roughness :float))
  "A random unit direction whose light a rough mirror reflects towards VIEW, and the weight of a path
  that takes it, from 0 to 1. The facet is one that VIEW sees, by Dupuy and Benyoub's method."
  (let* ((spread (facet-spread roughness))
         (eye (stretched view normal spread))
         (height (mix 1 (- (dot eye normal)) (next-fraction)))
         (facet (stretched (+ eye (next-round-axis normal height)) normal spread))
         (light (reflect (- view) facet))
         (lit (max (dot normal light) 0))
         (seen (max (dot normal view) 1e-4)))
    (values light
            (/ (* lit (+ seen (facet-area seen spread)))
               (+ (* lit (facet-area seen spread)) (* seen (facet-area lit spread)))))))
