(check-like-readme)
(check-moves 'mirror-balls)
(check-refused-with "(declare (derivatives :analytic))" "" "(DERIVATIVES :ANALYTIC)")
