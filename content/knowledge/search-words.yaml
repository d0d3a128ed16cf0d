# Words for keyword search. Model-written, the Swahili too. Word endings need not be listed.

# Too common to say anything about a passage.
ignored: >-
  a about actually after again all almost already also always am an and another any anybody anyone anything are arent
  as at be because been before being both but by can cannot cant come comes coming could did didnt do does doesnt doing done dont
  each either else even ever every few find for found from get gets getting give go goes going gone got had happen happened happening happens has have having he
  help her here him his how i id if im in into is isnt it its ive just keep keeps kind know let like look looked looking looks lot lots made make makes
  many may maybe me mean means might more most much must my need no nor not notice noticed now of off ok on once one ones only onto or other our ours out own please
  put quite rather really said say says see seem seems seen shall she should since so some somebody someone something sort still such
  tell than that thats the their them then there theres these they theyre thing things think this those though through to told too turn turned turning turns up upon us very
  want was wasnt way we were werent what whats when where whether which while who whom whose why will with without wont would yet you your
  na ya wa za la kwa ni je gani yangu yetu nini kwanini katika yana ina

# Everyday names, and the word that a manual would use. It is added to a query that holds the name.
everyday_names:
  white ants: termites
  ice stones: hail
  ice balls: hail
  balls of ice: hail
  cut back: prune
  dry spell: drought
  dry season: drought
  no rain: drought
  standing water: waterlogging
  water stands: waterlogging
  wash away: erosion
  weed killer: herbicide
  blue gum: eucalyptus
  plant food: fertiliser
  top dressing: fertiliser
  dying back: dieback
  falling off: defoliation
  middle of the leaf: midrib
  main vein: midrib
  between the veins: interveinal
  see through: translucent
  buying centre: collection
  baby plants: seedlings

# Spellings and irregular forms of one word.
same:
  - leaf leaves
  - grey gray greyish grayish
  - red reddish redden
  - white whitish
  - purple purplish
  - black blacken
  - colour color
  - discolour discolor discolouration discoloration
  - mould mold mouldy moldy
  - fertiliser fertilizer
  - sulphur sulfur
  - sulphate sulfate
  - odour odor
  - fibre fiber fibrous
  - oxidise oxidize oxidation
  - banji banjhi bhanji
  - fungus fungi fungal
  - alga algal
  - larva larval
  - die dead died dying death
  - eat ate eaten
  - bite bitten
  - break broke broken
  - tear tore torn
  - fall fell fallen
  - grow grew grown growth
  - freeze froze frozen
  - burn burnt
  - rot rotten
  - swell swollen
  - sink sunken
  - pay paid payment
  - dig dug
  - buy bought
  - sell sold
  - store storage
  - dry drier driest
  - young younger youngest
  - old older oldest
  - small smaller smallest
  - long longer longest
  - big bigger biggest
  - high higher highest height
  - deep deeper depth
  - child children
  - moss mossy
  - swamp swampy
  - stand stood
  - hang hung
  - wear wore worn
  - feed fed
  - strike struck
  - stick stuck
  - take took taken
  - lose lost loss
  - wide width
  - apply application
  - infect infectious
  - mouse mice
  - foot feet
  - knife knives
  - acid acidic acidity
  - erode erosion
  - drain drainage
  - safe safety

# Words that may stand for one another, at a little less weight.
related:
  - spot speck fleck dot blotch patch lesion mark freckle madoa
  - blister bubble bulge pustule bump swelling lump
  - sunken dent dimple depression pit concave
  - ring circle concentric target
  - round circular
  - edge margin rim border
  - tip end point
  - underside underneath beneath below under
  - upper top above
  - lower bottom base foot
  - stem stalk twig branch trunk
  - bush plant shrub tree
  - shoot flush bud
  - leaf foliage majani
  - tea chai
  - young new tender fresh
  - old mature aged
  - small tiny little minute
  - big large broad huge
  - yellow pale chlorosis chlorotic njano
  - rust rusty orange bronze coppery
  - black dark
  - silver silvery shiny glossy
  - furry hairy velvety fuzzy fluffy felt woolly downy
  - powder dust flour
  - mould fungus mildew mycelium mushroom ukungu
  - rot decay decompose
  - wilt droop limp wither shrivel flaccid
  - curl roll twist crinkle fold pucker distort deform crumple
  - scorch burn singe scald
  - die kill dieback necrosis necrotic
  - fall drop shed defoliation
  - tear shred rip tatter ragged
  - break snap crack split brittle
  - hole bore tunnel gallery perforate
  - eat chew feed bite nibble gnaw
  - suck pierce puncture sting
  - insect pest bug wadudu
  - caterpillar worm larva grub looper maggot
  - beetle weevil borer
  - mite spider
  - web webbing cobweb silk thread
  - sticky honeydew
  - rat mouse rodent vermin
  - disease infection sick illness ugonjwa
  - sign symptom
  - stunted slow dwarf
  - dormant banji sleeping resting
  - pluck pick harvest kuchuma
  - plucker picker worker labourer
  - round interval cycle
  - often frequency interval
  - coarse tough hard fibrous leathery
  - prune cut trim skiff
  - shears machine clippers scissors mechanical harvester
  - bruise crush squash squeeze press compress trample
  - pack stuff cram fill overpack overfill load
  - bag sack basket gunny gunia
  - plastic polythene nylon
  - lorry truck vehicle transport
  - late delay wait overnight
  - hot heat warm overheat temperature joto
  - cold cool chill chilly baridi
  - frost freeze ice icy
  - hail hailstone hailstorm ice
  - rain rainfall downpour shower storm mvua
  - wet damp moist moisture soggy soaked
  - humid humidity mist misty fog foggy damp
  - drought dry ukame
  - waterlogged waterlogging flood swamp puddle stagnant drainage boggy
  - irrigate water sprinkler
  - sun sunshine sunlight sunburn jua
  - wind gale gust windbreak
  - slope hill hillside steep
  - hollow valley dip
  - erosion wash runoff gully
  - soil ground earth land udongo
  - farm field garden plot estate shamba
  - farmer grower smallholder
  - fertiliser manure nutrient npk mbolea
  - deficiency shortage lack
  - potassium potash
  - acid sour ph
  - weed grass
  - seedling nursery
  - yield crop output production
  - weigh scale weight kilo kg
  - smell odour stink taint
  - diesel fuel petrol paraffin kerosene
  - dirt mud sand stone foreign contamination
  - chemical pesticide insecticide fungicide spray dawa
  - treat control cure remedy
  - prevent avoid stop protect
  - protective gloves mask overalls
  - maize corn mahindi
  - grain cereal kernel
  - store warehouse silo granary godown
  - aflatoxin mycotoxin toxin poison
  - limit maximum allowed permitted threshold
  - test sample laboratory lab analysis
  - reject refuse
  - price pay money bonus
  - eu europe european
  - record log logbook register
  - gap vacancy vacant bare empty missing
  - infill replant replace
  - propagate multiply
  - clone variety cultivar
  - sleeve tube pot polybag
  - tall high
  - ditch trench drain channel furrow gully
  - river stream spring dam borehole
  - soak saturate waterlogged
  - compost manure dung organic
  - mulch litter straw cover
  - lime liming dolomite
  - spread broadcast apply scatter
  - herbicide weedkiller glyphosate
  - hoe jembe dig
  - knife panga blade secateurs
  - thread string strand hair filament cord
  - line stripe streak band
  - gall knot lump swelling nodule
  - canker wound sore scar callus
  - bark skin rind
  - cork corky rough scab
  - sap juice gum ooze
  - soot sooty grime
  - shell scale crust
  - cluster colony swarm crowd group
  - moth butterfly
  - aphid greenfly blackfly
  - nematode eelworm
  - termite mchwa
  - droppings dung faeces pellets frass
  - bait poison trap
  - hermetic airtight sealed
  - fumigate gas
  - ventilate air aerate fan
  - moss lichen epiphyte
  - translucent transparent clear
  - weak thin spindly feeble
  - sudden abrupt quick rapid fast
  - gradual slow
  - decline fall decrease reduce worse
  - increase rise raise improve boost
  - damage injure harm hurt spoil ruin destroy
  - ferment oxidise sour stale
  - dew condensation
  - shade shadow shelter
  - lightning thunder thunderstorm
  - morning dawn early
  - midday noon afternoon
  - night overnight evening
  - annual year yearly
  - child kid minor underage son daughter
  - hire employ worker labour staff
  - wage salary pay earn
  - deduct subtract deduction penalty
  - loan credit debt advance
  - receipt slip ticket
  - complain dispute grievance appeal
  - clean wash rinse hygiene sanitise
  - wear clothing protective
  - container bottle tin drum packet
  - dispose discard throw waste
  - danger hazard risk harmful toxic unsafe
  - sick ill nausea vomit dizzy
  - doctor clinic hospital
  - permit licence permission
  - audit inspect check verify
  - certificate certification accreditation
  - expire lapse outdated
  - trace track origin
  - hold quarantine isolate segregate
  - mix blend
  - lot batch consignment shipment
  - space distance apart spacing
  - quality grade standard
