# Model-written questions on manual.yaml and the starter library, by the document that should come first.
# Nothing is tuned on these. Once one has guided a change, move it to manual.yaml.
nursery: [how much shade do the cuttings need, how long must I leave a mother bush before taking pieces from it]
infilling: [some bushes died and left bare places; how do I put new ones in, what do I mix in the planting hole]
pruning-cycle: [is it time to prune when the table is up to my chest, should the knife cut be straight or slanted]
weeds: [couch grass has taken over my new field, is it better to pull weeds by hand or dig them]
erosion: [my topsoil ends up at the bottom of the slope, what can I plant in strips to hold the soil]
fertiliser-timing: [how many times a year do I put NPK, do I throw the fertiliser on the leaves or under the bush]
spray-safety: [I got a headache after putting dawa on the tea, can I smoke while I am spraying]
payment: [my payslip shows less than I expected, does the auction price change what I earn]
weighing: [the scale at the centre shows less than mine at home, how many days do I have to dispute a weight]
shot-hole-borer:
  [stems as thick as a pencil have little openings at the joints, a beetle is making my branches break in the wind]
termites:
  [young plants have had their bark eaten all round at the ground, soil-covered tracks climbing the frame of the bush]
looper: [a caterpillar that humps its back when it moves, whole leaves are disappearing and I see twig-like grubs]
nematodes: [nursery plants are small and droop at noon and the roots are bumpy, do eelworms hurt grown tea]
waterlogging:
  [
    bushes at the bottom of the valley are yellow and the soil is always wet,
    when should I clean the silt out of my ditches,
  ]
shade-and-wind: [what hedge will block the wind, do shade trees keep the tea cooler]
irrigation: [do I need permission to take river water, how many millimetres should the sprinklers give]
lightning:
  [about fifty bushes near a big tree died after thunder, will the dead patch from a lightning strike get bigger]
child-labour: [can school children pluck on weekdays, what will the auditor check about my workers]
withering: [what are the big fans in the factory for, how dry should leaf be before rolling]
grain-weevils: [there is flour at the bottom of my maize bags, little beetles are coming out of the kernels]
rodents: [I found droppings in the warehouse, greasy marks along the wall of the store and torn sacks]
horsehair-blight: [my shaded bushes have black hairs tangled in them, dead leaves do not fall but hang on black threads]
starter-grey-blight: [grey patches with circles and little black dots]
starter-birds-eye-spot: [tiny brown spots with a red border on new leaves after rain]
starter-hypoxylon-wood-rot: [one branch dried suddenly and broke off and it is black and crusty at the bottom]
starter-tea-mosquito-bug: [buds have brown marks and the new shoots curl and die]
starter-red-crevice-mite: [rough corky skin under the leaf near the stalk]
starter-scale-insects: [little shells stuck on the twigs with ants around them]
starter-nitrogen: [bottom leaves went yellow first and there are few shoots]
starter-sulphur: [new leaves are pale and stiff and rolled up]
starter-phosphorus: [leaves have gone purplish and the shoots are thin]
starter-bruising: [does pressing leaf into the sack spoil it]
starter-long-plucking-round: [how many days should I leave between pickings]
starter-banji: [what does banji mean]
starter-kenya-seasons: [when are the short rains in Kericho]
starter-grain-moisture-limits: [how wet can wheat be when I sell it]
starter-certificates-and-records: [our GAP certificate has run out]
irrelevant:
  - who is the president of Brazil
  - how do I knit a scarf
  - my laptop will not connect to wifi
  - train times from Paris to Berlin
  - what is the square root of 144
  - good names for a baby girl
  - how to tie a necktie
  - explain the offside rule
  - the washing machine is leaking
  - translate good morning into Spanish
  - how do vaccines work
  - income tax return deadline
  - why is the sky blue
  - best video games of the year
  - I have a toothache
  - how to paint a bedroom wall
  - what is a neural network
  - hotel with a swimming pool in Dubai
  - who wrote Romeo and Juliet
  - exercises for lower back pain
