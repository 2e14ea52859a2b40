list(APPEND files
  repair/nodes
  repair/layout
  repair/hoist
  repair/search
  repair/offer
  repair/explain
  repair/respell
  repair/fix
)
