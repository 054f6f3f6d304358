"""The sub-commands of `cardmath`, one module each.

A module has `add_arguments(parser)` and `run(options)`, and a line in `cli.COMMANDS`. Its help is
`cli.NAME` in the catalogue. If it sets the default `more=[]`, it is given the options that it does
not know, to pass on to a server.
"""
