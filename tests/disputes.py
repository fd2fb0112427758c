"""Small generated records with one finding and a claim, as a judge writes them at a table."""

# 5 for the mine, 2 for the two other workers and 2 for a third site make 9.
PURCHASE = """\
game: spyrium
players: Ada, Ben, Cleo
round 3
...
market ? mine-2 ? / ? ? ? / ? ? ?
workers a1-b1 Ada Ben, b1-c1 Cleo, b1-b2 none, ...
holds Ben owns workshop-1 residence-1
Ben: activate b1 from a1-b1 on a new site paid 7
claim by Ada: Ben paid too little for the mine
"""
TOTAL = """\
game: spyrium
players: Ada, Dev
round 6
score Ada 41, Dev 33
holds Dev owns luxury-home automation
result Ada 53, Dev 64
claim by Ada: That is too high
"""
# Ada is exact three times and one off once: 4 + 10.
ROUND = """\
game: divinare
players: Ada, Ben, Cleo, Dev
edition: estimated-1
round 1
score Ada 4, Ben 6, Cleo 3, Dev 2
round 2
...
board red 4: Ada 4, Ben 3, Dev 5
board blue 5: Ada 6, Ben 5, Cleo 4
board green 7: Ada 7, Ben 6, Dev 8
board yellow 8: Ada 8, Ben 9, Cleo 7
score Ada 11, Ben 12, Cleo 5, Dev 4
claim by Ada: I scored more
"""
# After Ada and Ben it is the turn of Cy, and not of Ada.
OUT_OF_TURN = """\
game: spyrium
players: Ada, Ben, Cy
round 1
current sell
future windfall(2)
market miner(1,3) university-1(2) crane / apprentice workshop-1 residence-1 / mine-2 lobbying mine-1
Ada: place a2-b2
Ben: place b1-c1
Ada: place a3-b3
Ben: place b3-c3
"""
# Ben takes Ada's space. On the estimated boards Cy is exact on blue, +3, and wrong on a ring, -2.
DOUBTFUL_ROUND = """\
game: divinare
players: Ada, Ben, Cy, Di
round 1
Ada: play red 3
Ben: play red 3
Cy: play blue 5
...
board red 4: Ada 3, Ben 4
board blue 5: Ada 3, Cy 5
board green 7: Ben 9, Di 6
board yellow 8: Ada 8, Cy 11, Di 7
earned Ada 2, Ben 1, Cy 2, Di 2
"""
