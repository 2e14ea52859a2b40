list(APPEND files embed/guest embed/watch)
