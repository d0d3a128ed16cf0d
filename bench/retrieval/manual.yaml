# An invented factory manual, for measuring search only: do not farm by it. Model-written, as are the questions.
# The questions here were used in tuning. Those in held-out.yaml were not.
documents:
  nursery:
    text: |
      # Raising plants from cuttings
      ## Taking cuttings
      Single-node cuttings are taken from mother bushes left unplucked for six months. Each carries one healthy leaf and about 3 cm of stem.
      ## Sleeves and cover
      Cuttings root in polythene sleeves of subsoil under a sealed sheet and 60% shade. Roots form in ten to twelve weeks. Plants are hardened off before they go to the field.
    questions:
      - how do I start new tea plants from my own bushes
      - how many weeks before the little pieces in the tubes get roots
      - what soil goes in the nursery sleeves
      - I want to multiply my best bush, which part do I cut
      - how much shade do the cuttings need
      - how long must I leave a mother bush before taking pieces from it
  infilling:
    text: |
      # Infilling vacancies
      Vacancies lower yield per hectare and let weeds establish. Infilling is done at the onset of the long rains, in the year of pruning.
      ## Planting holes
      Holes are 45 cm deep and 25 cm wide, with phosphate mixed into the topsoil. Vigorous clones are used so that the young plants are not smothered by their neighbours.
    questions:
      - there are empty gaps in my rows, when can I plant new ones there
      - how deep should I dig to replace a missing bush
      - which clones for filling gaps between old bushes
      - best time of year to fill vacant spaces in the field
      - some bushes died and left bare places; how do I put new ones in
      - what do I mix in the planting hole
  pruning-cycle:
    text: |
      # The pruning cycle
      Bushes are pruned every three to four years, when the table has risen beyond comfortable reach and shoots have become small.
      ## Height
      Each prune is made 5 cm above the last, between 50 and 70 cm from the ground, with a sharp knife and a slanting cut. Prunings are left in the field.
    questions:
      - my bushes have grown too tall for the pickers to reach
      - how many years between cutting back the bushes
      - how high from the ground should I cut
      - can I take the cut branches home for firewood after pruning
      - is it time to prune when the table is up to my chest
      - should the knife cut be straight or slanted
  weeds:
    text: |
      # Weeds in tea
      Couch grass and black jack compete with young tea for water and nutrients until the canopy closes.
      ## Control
      Hand pulling is preferred, as hoeing severs feeder roots near the surface. Glyphosate may be spot-applied with a shield, never on tea under two years old.
    questions:
      - grass is choking my young tea
      - is it ok to use a hoe between the rows
      - can I use roundup or glyphosate near small plants
      - unwanted plants are growing between my bushes, what do I do
      - couch grass has taken over my new field
      - is it better to pull weeds by hand or dig them
  erosion:
    text: |
      # Soil conservation on slopes
      Runoff strips topsoil from steep land, exposing roots and cutting rills and gullies.
      ## Measures
      Rows follow the contour. Cut-off drains, micro-catchments and strips of vetiver or oats slow the water, and mulch shields bare ground from raindrops.
    questions:
      - the rain is washing my soil down the hill
      - roots are showing on the steep part of my farm
      - which way should rows run on a hillside
      - water is digging channels through my field when it pours
      - my topsoil ends up at the bottom of the slope
      - what can I plant in strips to hold the soil
  fertiliser-timing:
    text: |
      # Applying NPK
      Mature tea receives NPK 26:5:5 once or twice a year, at one 50 kg bag for every 700 bushes.
      ## Timing
      Granules are broadcast under the canopy when the soil is moist, early in the rains. Those that lodge on wet foliage scorch it. In dry weather nitrogen is lost to the air.
    questions:
      - how many bags of fertilizer for my bushes
      - when is the right time to put fertiliser
      - leaves got burnt after I spread the npk
      - should I feed the tea during the dry months
      - how many times a year do I put NPK
      - do I throw the fertiliser on the leaves or under the bush
  spray-safety:
    text: |
      # Handling pesticides safely
      Operators wear overalls, gloves, boots and a respirator, and do not eat or smoke while working.
      ## Poisoning
      Headache, dizziness and vomiting are signs of exposure. Wash the skin, and take the person and the label to a clinic.
      ## Containers
      Empty containers are triple-rinsed, punctured and returned to the factory.
    questions:
      - my worker feels dizzy after spraying
      - what should I wear when I spray chemicals
      - what to do with empty chemical bottles
      - my son vomited after using the knapsack sprayer
      - I got a headache after putting dawa on the tea
      - can I smoke while I am spraying
  payment:
    text: |
      # Green leaf payment
      Growers receive a monthly payment per kilogram delivered, by the tenth of the following month.
      ## Second payment
      The annual bonus is declared in October and depends on auction prices. Fertiliser credit and loan instalments are deducted and shown on the payslip.
    questions:
      - when do we get the bonus
      - why is money taken off my pay
      - what day of the month am I paid for my leaf
      - what decides how big the end of year money is
      - my payslip shows less than I expected
      - does the auction price change what I earn
  weighing:
    text: |
      # Weighing at the buying centre
      The clerk zeroes the electronic scale before each session, and 1 kg of tare is subtracted for the bag. The grower receives a printed receipt.
      ## Disputes
      A grower who doubts a reading may ask for the standard test weight to be hung, and complain to the centre committee within seven days.
    questions:
      - I think the clerk is cheating on my kilos
      - why do they remove one kilo for the sack
      - who do I complain to about the scale
      - should I get a paper showing what my leaf weighed
      - the scale at the centre shows less than mine at home
      - how many days do I have to dispute a weight
  shot-hole-borer:
    text: |
      # Shot-hole borer
      ## Signs
      The female beetle bores galleries in pencil-thick stems, leaving pinhead openings at the nodes with fine sawdust. Weakened branches break in wind or under the plucker's weight.
      ## Where
      It is worst below 1,200 m in the second year after pruning.
    questions:
      - tiny holes in the branches with powder coming out
      - branches snap easily and have tunnels inside
      - small beetle drilling into the stems
      - wood dust and pin holes on my tea stems
      - stems as thick as a pencil have little openings at the joints
      - a beetle is making my branches break in the wind
  termites:
    text: |
      # Termites
      ## Signs
      Termites build earthen runways up the frame and hollow out the heartwood, entering by dead snags. Young plants are ring-barked at ground level in the dry season.
      ## Control
      Remove dead wood, and dig out mounds to destroy the queen.
    questions:
      - white ants are eating my bushes
      - mud tubes going up the trunk
      - the inside of the main stem is hollow and full of earth
      - how to get rid of a termite mound
      - young plants have had their bark eaten all round at the ground
      - soil-covered tracks climbing the frame of the bush
  looper:
    text: |
      # Looper caterpillar
      ## Signs
      Larvae move by arching the body and rest like twigs. Young ones nibble the leaf margin; older ones devour whole leaves and can strip a bush bare. The grey moths rest on shade-tree trunks.
    questions:
      - worms are eating all the leaves off my bushes
      - something that looks like a stick and walks in loops is chewing the tea
      - edges of leaves bitten and many grey moths around
      - caterpillars have left the bushes naked
      - a caterpillar that humps its back when it moves
      - whole leaves are disappearing and I see twig-like grubs
  nematodes:
    text: |
      # Root-knot nematodes
      ## Signs
      Microscopic eelworms cause galls on the roots of seedlings. Affected plants are stunted and pale and flag at midday. Mature tea is largely resistant.
      ## Prevention
      Heat nursery soil to 60 °C before filling sleeves.
    questions:
      - lumps on the roots of my seedlings
      - I pulled up a weak young plant and the roots have knots
      - how do I kill eelworms in the soil
      - swellings like beads on roots
      - nursery plants are small and droop at noon and the roots are bumpy
      - do eelworms hurt grown tea
  waterlogging:
    text: |
      # Drainage
      Tea roots suffocate where the water table stays within 90 cm of the surface. Bushes in valley bottoms turn yellow, and moss grows on their frames.
      ## Drains
      Open ditches one metre deep lead to an outfall, and are cleared of silt before each rainy season.
    questions:
      - water stands in the low part of my field for days
      - how deep should the trenches be to take water away
      - swampy ground and the bushes there are mossy
      - my land is always flooded near the river and tea is doing badly
      - bushes at the bottom of the valley are yellow and the soil is always wet
      - when should I clean the silt out of my ditches
  shade-and-wind:
    text: |
      # Shade trees and shelter belts
      Grevillea planted 12 m apart lowers leaf temperature and adds litter. Eucalyptus is unsuitable, since its roots take the tea's water.
      ## Shelter belts
      A row of hakea across the prevailing wind protects a distance of ten times its height.
    questions:
      - which trees can I plant among my tea
      - strong wind keeps hitting my farm
      - are blue gum or eucalyptus trees bad next to tea
      - how far apart do I put grevillea
      - what hedge will block the wind
      - do shade trees keep the tea cooler
  irrigation:
    text: |
      # Irrigation
      Sprinklers supplying 50 mm every two weeks maintain the crop through the dry season. Drip lines use about half as much water. Abstraction from a river requires a permit.
    questions:
      - how much should I water the tea when there is no rain
      - is drip better than sprinklers
      - can I pump from the stream for my tea
      - how often to irrigate
      - do I need permission to take river water
      - how many millimetres should the sprinklers give
  lightning:
    text: |
      # Lightning injury
      ## Signs
      A roughly circular patch of 20 to 100 bushes dies within days of a thunderstorm, often around a tall tree. The patch does not widen afterwards and the roots carry no fungus.
    questions:
      - a round area of bushes died suddenly after a storm
      - thunder struck near a tree and the tea around it dried
      - can lightning kill tea
      - many bushes in a circle dead in one week but it is not spreading
      - about fifty bushes near a big tree died after thunder
      - will the dead patch from a lightning strike get bigger
  child-labour:
    text: |
      # Labour rules for certification
      No person under 18 may be hired, and no child may work during school hours. Hired pluckers are paid at least the statutory minimum wage, and have drinking water and a latrine. Auditors visit a sample of farms each year.
    questions:
      - can my kids help with picking
      - what must I provide for the people I employ
      - what is the least I can pay my pickers
      - is a 15 year old allowed to work on the farm
      - can school children pluck on weekdays
      - what will the auditor check about my workers
  withering:
    text: |
      # Withering
      Green leaf is spread in troughs for 12 to 18 hours while fans blow air through it, until its moisture falls to about 70%. Uneven withering gives flaky tea and clogs the rollers.
    questions:
      - what happens first to my leaf in the factory
      - how long does leaf stay in the troughs
      - why do they blow air through the leaf
      - what goes wrong if the wither is uneven
      - what are the big fans in the factory for
      - how dry should leaf be before rolling
  grain-weevils:
    text: |
      # Weevils in stored maize
      Adults bore into kernels and lay eggs inside, leaving exit holes and flour at the bottom of the sack. Hermetic bags suffocate them within weeks. Fumigation with phosphine is for licensed operators only.
    questions:
      - small insects in my corn sacks
      - my stored maize has holes and dust
      - do airtight bags protect grain
      - who is allowed to gas the store
      - there is flour at the bottom of my maize bags
      - little beetles are coming out of the kernels
  rodents:
    text: |
      # Rodents in the warehouse
      Droppings, gnawed sacks and greasy runs along walls betray rats. Doors are fitted with metal kick plates and gaps over 6 mm are sealed. Bait stations stay outside the building.
    questions:
      - mice are getting into the store
      - something chews the bags at night and leaves black pellets
      - where can I put rat poison
      - how to keep rats from coming under the door
      - I found droppings in the warehouse
      - greasy marks along the wall of the store and torn sacks
  horsehair-blight:
    text: |
      # Horsehair blight
      ## Signs
      Black, glossy fungal threads resembling hair tangle through the upper branches and hold dead leaves in place. It favours humid, heavily shaded fields and does little harm.
    questions:
      - black strings hanging inside the bush
      - dry leaves are stuck to the twigs by something like hair
      - thin shiny black threads on branches
      - is horse hair fungus dangerous
      - my shaded bushes have black hairs tangled in them
      - dead leaves do not fall but hang on black threads
# Questions that the starter library should answer, asked with the manual added too.
starter:
  blister-blight:
    [white bubbles under the young leaves in misty weather, shiny dents on top of the leaf and white swelling beneath]
  red-spider-mite:
    [top of old leaves going rusty with fine webs, leaves look bronze from far away in the hot dry months]
  armillaria-root-rot:
    [bush died and there is white stuff under the bark, tea is dying where we cut down trees and left the stumps]
  thrips: [two brown lines along the middle of the leaf, silvery leaves with black specks and the buds break easily]
  aphids: [clusters of dark insects on the buds and sticky leaves, young leaves crinkled and covered in black soot]
  potassium: [edges of old leaves look burnt and they drop, signs that tea needs potash]
  magnesium: [old leaves yellow but the veins are still green, lower leaves going brown between green veins]
  overheating: [leaf was hot and red when I opened the bag, why does picked leaf go reddish when left in the sun]
  missed-collection: [the truck never came and our leaf stayed overnight, lorry was late and everyone's leaf went stale]
  coarse-plucking: [pickers are taking four leaves and a bud, how many leaves should be picked with the bud]
  frost: [shoots froze on a cold January night, which months does frost come]
  hail: [ice stones fell on my tea, how long after a hailstorm before I can pluck again]
  algal-leaf-spot: [raised orange furry circles on the leaves, round velvety rust coloured spots on top of the leaf]
  aflatoxin-limits: [how much aflatoxin is allowed in wheat for Europe, maximum aflatoxin in Kenyan maize]
  soil-acidity: [what pH does tea like, is my soil too sour for tea]
  grey-blight:
    - grey patches with circles and little black dots
  birds-eye-spot:
    - tiny brown spots with a red border on new leaves after rain
  hypoxylon-wood-rot:
    - one branch dried suddenly and broke off and it is black and crusty at the bottom
  tea-mosquito-bug:
    - buds have brown marks and the new shoots curl and die
  red-crevice-mite:
    - rough corky skin under the leaf near the stalk
  scale-insects:
    - little shells stuck on the twigs with ants around them
  nitrogen:
    - bottom leaves went yellow first and there are few shoots
  sulphur:
    - new leaves are pale and stiff and rolled up
  phosphorus:
    - leaves have gone purplish and the shoots are thin
  bruising:
    - does pressing leaf into the sack spoil it
  long-plucking-round:
    - how many days should I leave between pickings
  banji:
    - what does banji mean
  kenya-seasons:
    - when are the short rains in Kericho
  grain-moisture-limits:
    - how wet can wheat be when I sell it
  certificates-and-records:
    - our GAP certificate has run out
# Nothing should come back for these.
irrelevant:
  - who won the football world cup
  - how do I reset my email password
  - recipe for chocolate cake
  - what is the capital of France
  - my car engine makes a knocking noise
  - best way to learn the guitar
  - quantum entanglement explained
  - cheap flights to London in March
  - how to change a flat tyre on a bicycle
  - symptoms of diabetes in adults
  - bitcoin price today
  - write a python function to sort a list
  - xyzzy plugh qwerty
  - when does the new movie come out
  - how tall is Mount Everest
  - my phone screen is broken
  - history of the Roman empire
  - what time does the bank open on Saturday
  - how to train a puppy to sit
  - black holes and the speed of light
  - rules of chess for beginners
  - mortgage interest rates for first time buyers
  - the and of
  - red dress for a wedding
  - how do I renew my passport
  - stock market crash of 1929
  - install a printer driver on Windows
  - which planet has the most moons
  - lyrics of a love song
  - how long to boil an egg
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
