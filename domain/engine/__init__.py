"""What the games' engines share. An engine plays a complete position on, and gives no verdict.

mypyc compiles every `engine` package at install, and the same source runs plain where it cannot.
So an engine imports nothing else of tablelog, and no number in it may need more than 63 bits.
"""
