list(APPEND files
  library/package
  library/support
  library/noise
  library/space
  library/distances
  library/marching
  library/colour
  library/antialiasing
)
