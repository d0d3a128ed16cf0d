# Model-written questions on each manual, by the document that should come first.
# Nothing is tuned on these. Once one has guided a change, move it to its manual's file.
manual:
  nursery: [when are the young plants ready to leave the polythene tent]
  infilling: [is it worth replacing the bushes that are missing]
  pruning-cycle: [the shoots have become tiny and the bush is very high; is it due for cutting]
  weeds: [black jack everywhere among the small tea]
  erosion: [does vetiver help on a steep shamba]
  fertiliser-timing: [should fertiliser go on when the ground is dry]
  spray-safety: [what should I wear when using chemicals]
  payment: [when do we get the bonus]
  weighing: [why does the clerk take off kilos for the bag]
  shot-hole-borer: [branches snap and there are tunnels inside]
  termites: [white ants are killing my bushes]
  looper: [worms are stripping the leaves off my tea]
  nematodes: [knots on the roots of seedlings]
  waterlogging: [water sits in my field for days after rain]
  shade-and-wind: [which trees can I grow among the tea]
  irrigation: [does watering the tea in the dry months pay]
  lightning: [a circle of bushes died suddenly after a thunderstorm]
  child-labour: [how old must someone be to work on my farm]
  withering: [what happens to my leaf in the troughs]
  grain-weevils: [insects are boring holes in my stored maize]
  rodents: [rats are getting into the grain]
  horsehair-blight: [something like hair is growing over the branches]
  starter-thrips: [silvery leaves with two brown lines along the middle]
  starter-aphids: [sticky curled shoots full of small dark insects]
  starter-magnesium: [old leaves yellow but the veins stay green]
  starter-frost: [shoots went brown after a freezing night]
  starter-overheating: [why does plucked leaf get warm and turn red]
  starter-ochratoxin-limits: [how much ochratoxin is allowed in wheat]
  starter-collar-and-branch-canker: [sunken wound with a raised edge at the base of a young bush]
  starter-india-flushes: [when is second flush in Darjeeling]
estate:
  exobasidium:
    [see-through spots on the tender leaves that later turn white underneath, which weather brings blister blight]
  pestalotiopsis: [big grey dead areas with black specks on the mature leaves, does grey blight get in through cuts]
  oligonychus: [my tea looks bronze in the hot dry weather, where on the leaf do I find red spider]
  mirid: [mosquito bug is spoiling my buds, wet looking rings on young leaves that go black by next day]
  root-disease:
    [
      a patch of dead bushes keeps getting bigger and the stems are cracked at the ground,
      how do I clear forest so that root rot does not come,
    ]
  cephaleuros: [rusty velvet on the twigs of weak bushes, algae on my tea]
  frost-events: [which month does frost come, the table looked boiled this morning after the cold]
  hailstorms: [hail hit my farm but not my neighbour's, stones from the sky knocked off the shoots and marked the bark]
  moisture-stress: [so much banji since the rains stopped, which tea suffers first in a drought]
  nitrogen-status: [pale bushes and my kilos are going down, what does lack of nitrogen look like]
  potash-status:
    [thin branches and leaves burnt round the rim, bushes came back badly after pruning and the leaves drop]
  leaf-standard: [what kind of leaf does the factory accept, what is wrong with coarse leaf]
  rounds: [days between plucking when it is cold, what do I do with shoots that grew above the table]
  leaf-care: [can the pluckers sit on the bags, how soon must leaf get to the factory]
  acidity: [is wood ash bad for tea soil, has my fertiliser made the soil too acid]
  maize-toxin: [can you see aflatoxin on maize, how dry must maize be before bagging to avoid poison]
  starter-thrips: [silvery leaves with two brown lines along the middle]
  starter-aphids: [sticky curled shoots full of small dark insects]
  starter-magnesium: [old leaves yellow but the veins stay green]
  starter-ochratoxin-limits: [how much ochratoxin is allowed in wheat]
irrelevant:
  - how do I change a car tyre
  - recipe for chocolate cake
  - who won the world cup in 2018
  - my phone battery drains quickly
  - how far away is the moon
  - cheap flights to Mombasa
  - how to learn the guitar
  - what is a mortgage
  - my dog keeps barking at night
  - how do I renew my passport
  - history of the Roman empire
  - how to sort a list in Python
  - symptoms of malaria in children
  - how to remove a stain from a shirt
  - what time does the bank open
  - rules of chess
  - how to milk a cow
  - write me a birthday poem
  - best shoes for running
  - how does a fridge work
