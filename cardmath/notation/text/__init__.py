"""Words, their spellings and kinds, numbers, and the parser that all the readers share."""
