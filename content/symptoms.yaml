# What leaf graders and clerks write, and what it points to. Model-written, the Swahili too; no grader has reviewed it.
# docs/knowledge.md explains how to edit it.
#
# A phrase under `say` matches its words in any order and with a few others between, within one clause.
#   a|b     either word            =phrase   these words exactly, in this order
#   no ...  a phrase with `no` keeps its order, and is a symptom in itself, not a denial
# Plurals, -ed, -ing, -ish, -y and small misspellings are understood. The longest phrase wins.

# Each word on the left stands for all those on its right, in every phrase.
words:
  leaf: [leaves, leafs, leave, leef, lvs, lf, shoot, flush, foliage, greenleaf, jani, majani, machipukizi]
  bud: [chipukizi]
  spot:
    [
      speck,
      speckle,
      fleck,
      freckle,
      dot,
      blotch,
      patch,
      lesion,
      mark,
      blemish,
      splotch,
      stain,
      mottle,
      spts,
      doa,
      madoa,
      madoadoa,
      baka,
      mabaka,
      vidoa,
      alama,
    ]
  brown: [brwn, tan, kahawia, hudhurungi]
  grey: [gray, ash, ashen, kijivu]
  black: [blacken, dark, darken, nyeusi, meusi, weusi]
  white: [whiten, nyeupe, meupe, weupe]
  red: [redden, pink, nyekundu, mekundu, wekundu]
  yellow: [yelow, yello, ylw, chlorosis, chlorotic, njano, manjano]
  pale: [fade, pallid, anaemic, yamefifia]
  rust: [orange, kutu]
  wet:
    [
      wett,
      soggy,
      sogy,
      soak,
      sodden,
      damp,
      moist,
      drip,
      drench,
      saturated,
      watery,
      dewy,
      soppy,
      yamelowa,
      imelowa,
      yameloa,
      kulowa,
      yaliyolowa,
      yamelowana,
      majimaji,
      unyevu,
      unyevunyevu,
      chepechepe,
    ]
  water: [moisture, maji]
  dry:
    [
      dried,
      drier,
      dries,
      dryed,
      dehydrated,
      desiccated,
      parched,
      kavu,
      makavu,
      yamekauka,
      imekauka,
      kukauka,
      yaliyokauka,
    ]
  wilt:
    [
      wilted,
      wilting,
      wither,
      limp,
      droop,
      flaccid,
      floppy,
      shrivel,
      yamenyauka,
      imenyauka,
      kunyauka,
      yaliyonyauka,
      yananyauka,
    ]
  burn: [burnt, scorch, scald, singed, charred, yameungua, imeungua, kuungua, yamechomeka]
  hot: [heat, warm, moto, joto]
  sun: [sunshine, sunlight, jua]
  rain: [rainfall, downpour, shower, drizzle, mvua]
  coarse: [course, corse, coars, coarser, coase]
  hard: [harden, harder, tough, leathery, fibrous, fibre, fiber, stiff, magumu, ngumu]
  old: [older, mature, aged, yamekomaa, yaliyokomaa, kukomaa, yamezeeka, mazee]
  big: [large, larger, bigger, broad, oversize, huge, makubwa, kubwa]
  small: [smaller, tiny, undersize, narrow, dwarf, madogo, ndogo, vidogo]
  long: [longer, lengthy, elongated, tall, marefu, ndefu, virefu]
  stalk: [stem, stick, twig, wood, shina, mashina, vijiti, vikonyo, kikonyo, matawi]
  banji: [banjhi, bhanji, banjee, banj, bhanjhi, bangi, banjis, dormant, dormancy]
  pluck: [pick, harvest, plucker, picker, kuchuma, uchumaji, yamechumwa, kuvuna]
  excess: [excessive, high, much, many, too, over, extra, heavy, elevated, lots, mengi, nyingi, mno, kupita]
  low: [lower, few, fewer, less, little, reduced, scanty, sparse, insufficient, inadequate, machache, chache, kidogo]
  poor: [bad, improper, wrong, careless, incorrect, substandard, mbaya, mabaya, vibaya, duni]
  lack: [shortage, deficit, missing, starve, starvation, ukosefu, upungufu, uhaba]
  damage: [injured, injury, dmg, spoilt, spoil, yameharibika, imeharibika, uharibifu]
  bag: [sack, basket, gunny, gunia, magunia, kikapu, mfuko, mifuko]
  lorry: [lorries, truck, vehicle, tractor, trailer, pickup, boda, motorbike, lori, gari]
  late: [delay, overdue, imechelewa, limechelewa, yamechelewa, kuchelewa, ilichelewa, lilichelewa]
  edge: [margin, marginal, tip, rim, border, kingo, ncha]
  insect: [pest, bug, wadudu, mdudu, vidudu]
  smell: [smelt, odour, odor, stink, stench, reek, harufu, yananuka, inanuka, kunuka]
  fertiliser: [fertilizer, fertilised, fertilized, manure, npk, nutrient, nutrition, mbolea, virutubisho, rutuba]
  soil: [udongo]
  bush: [plant, branch, michai, mmea, mimea]
  dead: [die, dying, death, yamekufa, imekufa, inakufa]
  rot: [rotten, decay, yameoza, imeoza, kuoza]
  mould: [mold, mildew, fungus, fungi, fungal, spore, mycelium, ukungu, kuvu]
  weight: [wt, kilos, kgs, yield, crop, volume, uzito, mavuno]
  no:
    [
      not,
      non,
      never,
      without,
      zero,
      neither,
      hardly,
      isnt,
      arent,
      wasnt,
      werent,
      didnt,
      doesnt,
      dont,
      hasnt,
      havent,
      cannot,
      cant,
      hakuna,
      hamna,
      bila,
      si,
      sio,
      siyo,
      hayana,
      haina,
      hazina,
      halina,
    ]

grammar:
  # May belong to several symptoms at once: "small red leaves".
  shared: [leaf]
  # Deny the symptom that follows, or the one before.
  denies_next:
    ["no", "=free of|from", "=clear of", "=absence of", "=negative for", "=rather than", "=instead of", "=nothing"]
  denies_previous:
    [
      "none|nil|absent|free|negative|gone|cleared",
      "no seen|found|observed|noted|present|detected|visible|evident|noticed",
      "=ruled out",
    ]
  # A denial carries over these: "no spots or mites".
  or: [or, nor, wala, au]
  and: [and, with, plus, also, na, yenye, pia]
  but:
    [
      but,
      however,
      though,
      although,
      yet,
      except,
      just,
      only,
      because,
      due,
      since,
      so,
      hence,
      while,
      otherwise,
      lakini,
      ila,
      sababu,
    ]
  # Phrases that report no symptom, though their words might.
  ignore:
    - no good|ok|okay|accepted|acceptable|sorted|graded|fit|sure|weighed|counted|suitable|great|nice|satisfactory|comment|remarks|issue|problem|complaint|mazuri|nzuri
    - =no up to
    - =spot check|checked|count|sample
    - =on the spot
    - =of coarse
    - =spot down|as|for|absent
    - =black tea
    - =black green
    - =purple tea|clone|variety
    - =soft banji
    - =weighing scale
    - =on|at the scale
    - scale error|faulty|broken|reading|calibrated|zeroed|weight
    - water normal|ok|okay|fine|good|acceptable
    - smell fresh|good|fine|normal|ok
    - =hard to
    - =water percent
    - =mr|mrs|ms|madam brown|white|black|grey
    - =small holder
    - =old|big|small|long|red|yellow|black|white|brown|grey bag|lorry|farm|field|queue|sample
    - =torn|broken bag
  # Words that only look like a form of a symptom word.
  ordinary: [marked, sticking, planted, planting, browns, ringing, scared, winding]

symptoms:
  # Spots, moulds and rots
  leaf_spots:
    name: leaf spots
    points_to: { disease: 0.85 }
    say: [spot, small|big spot, small|big leaf spot, scab, pockmarked, pitted]
  brown_spots:
    name: brown spots
    points_to: { disease: 0.9 }
    say: [brown spot, brown blight, brown leaf spot, small|big|black|dry brown spot, brown mould]
  grey_patches:
    name: grey patches
    points_to: { disease: 0.9 }
    say: [grey, grey spot|blight|mould, grey leaf spot, small|big|brown|white grey spot, pestalotiopsis]
  black_spots:
    name: black spots
    points_to: { disease: 0.85, handling: 0.1 }
    say: [black spot, black leaf spot, big black spot]
  black_dots:
    name: tiny black dots
    points_to: { disease: 0.85 }
    say: [small black spot, fruiting bodies]
  white_spots:
    name: white spots
    points_to: { disease: 0.9 }
    say: [white spot|scab, white leaf spot, small white spot, pale spot]
  red_spots:
    name: red spots
    points_to: { disease: 0.85, handling: 0.1 }
    say: [red spot, red leaf spot, small|brown red spot, purple spot]
  yellow_spots:
    name: yellow spots
    points_to: { disease: 0.7, soil: 0.25 }
    say: [yellow spot|halo, yellow leaf spot, small yellow spot, halo]
  ringed_spots:
    name: ringed spots
    points_to: { disease: 0.9 }
    say: [ring, concentric, ring|target|circular spot, brown|grey|black|yellow ring]
  eye_spots:
    name: bird's eye spots
    points_to: { disease: 0.95 }
    say: [bird eye, bird eye spot, eye spot, birdseye, cercospora]
  blisters:
    name: blisters
    points_to: { disease: 0.95 }
    say: [blister, blister blight|spot, white blister, translucent spot, exobasidium, pustule, bubble, malengelenge]
  blight:
    name: blight
    points_to: { disease: 0.95 }
    say: [blight, blite]
  anthracnose_named:
    name: anthracnose
    points_to: { disease: 0.95 }
    say: [anthracnose, colletotrichum]
  algal_growth:
    name: algal spots
    points_to: { disease: 0.9 }
    say: [algal|algae|alga|lichen, algal|algae spot, red rust, furry|velvety|raised spot]
  fungal_growth:
    name: mould or fungus
    points_to: { disease: 0.8, weather: 0.2, handling: 0.15 }
    say: [powder, mould, mould disease|infection|growth|attack, white mould|powder|coating|fuzz, powdery, fuzzy]
  dead_tissue:
    name: dead tissue
    points_to: { disease: 0.75, weather: 0.2 }
    say: [necrosis|necrotic, dead|dry|necrotic spot, dead tissue|area|leaf]
  diseased:
    name: diseased leaf
    points_to: { disease: 0.85 }
    say: [disease, infected|infection, sick, unhealthy, no healthy, virus, pathogen, ugonjwa|magonjwa|wagonjwa|maradhi]
  root_rot:
    name: root rot
    points_to: { disease: 0.95 }
    say: [root|mizizi rot, armillaria]
  wood_rot:
    name: wood rot
    points_to: { disease: 0.95 }
    say: [stalk|bush rot, hypoxylon]
  canker:
    name: canker
    points_to: { disease: 0.95 }
    say: [canker, phomopsis, stalk|bush|collar canker]
  dieback:
    name: dieback
    points_to: { disease: 0.7, weather: 0.25, soil: 0.1 }
    say: [dieback, dead back, dead bush|stalk|edge|bud]

  # Pests
  mites:
    name: mites
    points_to: { disease: 0.95 }
    say:
      [
        small red insect,
        red insect,
        mite,
        spider,
        red spider|mite,
        spider mite,
        red spider mite,
        purple|scarlet|yellow|crevice mite,
        red crevice mite,
        mite damage|attack,
        utitiri|buibui,
      ]
  webbing:
    name: webbing
    points_to: { disease: 0.9 }
    say: [web, cobweb, utando]
  rusty_leaf:
    name: rusty leaves
    points_to: { disease: 0.8, handling: 0.1 }
    say: [rust, rust spot|brown, rust leaf spot]
  bronzing:
    name: bronzed leaves
    points_to: { disease: 0.75, soil: 0.1, weather: 0.1 }
    say: [bronze, coppery, copper colour|color]
  corky_underside:
    name: corky scars
    points_to: { disease: 0.8 }
    say: [corky, scar, sandpaper, brown underside|line|streak]
  silvering:
    name: silvering
    points_to: { disease: 0.8 }
    say: [silver, silver spot|streak]
  thrips_seen:
    name: thrips
    points_to: { disease: 0.95 }
    say: [thrip|thrips|vithiripi, thrip|thrips damage]
  aphids_seen:
    name: aphids
    points_to: { disease: 0.95 }
    say: [aphid|greenfly|blackfly|vidukari, aphid damage]
  scale_seen:
    name: scale insects
    points_to: { disease: 0.9 }
    say: [scale insect|infestation|attack, =scale on leaf|stalk, mealybug, mealy insect]
  honeydew:
    name: honeydew or sooty mould
    points_to: { disease: 0.8 }
    say: [honeydew, =sticky, soot, soot|black mould, ant]
  mosquito_bug:
    name: mosquito bug
    points_to: { disease: 0.95 }
    say: [helopeltis, mosquito|mbu, mosquito insect, helopeltis|mosquito damage, tmb]
  punctures:
    name: feeding punctures
    points_to: { disease: 0.85 }
    say: [puncture, sting|stung, suck, feeding|puncture|sting spot|damage, pinprick]
  insects:
    name: insects
    points_to: { disease: 0.9 }
    say:
      [
        insect,
        insect damage|attack|spot,
        infest|infestation,
        caterpillar|larva|larvae|worm|looper|weevil|beetle|grub|maggot|jassid|leafhopper|hopper|tortrix|termite|locust|viwavi|funza,
        leaf miner|roller,
        egg,
        frass,
      ]
  holes:
    name: holes or chewed leaf
    points_to: { disease: 0.75, weather: 0.15 }
    say:
      [
        pinhole,
        hole,
        small hole,
        chew,
        eaten,
        bite|bitten,
        nibble,
        gnaw,
        perforated,
        bite|chew spot,
        mashimo|matundu|yameliwa|yametobolewa,
      ]
  curled_leaf:
    name: curled leaves
    points_to: { disease: 0.6, weather: 0.25, soil: 0.15 }
    say:
      [
        curl,
        crinkle,
        pucker,
        twist,
        distort|distortion,
        deform|deformity,
        malformed,
        misshapen,
        wrinkle,
        cupped|cupping,
        rolled,
        wavy,
        yamejikunja|kujikunja,
      ]

  # Colour
  yellowing:
    name: yellowing
    points_to: { soil: 0.7, disease: 0.25, weather: 0.15 }
    say:
      [
        yellow,
        pale,
        pale|yellow green,
        =light green,
        yellow old leaf,
        yellow edge,
        no green,
        lack|losing|lost colour|color|green,
      ]
  interveinal_yellowing:
    name: yellowing between the veins
    points_to: { soil: 0.85 }
    say: [interveinal, interveinal yellow, yellow|pale|green vein, yellow|pale between vein]
  purpling:
    name: purplish leaves
    points_to: { soil: 0.45, disease: 0.4 }
    say: [purple|purplish|zambarau]
  browning:
    name: browning
    points_to: { handling: 0.4, disease: 0.4, weather: 0.25 }
    say: [brown]
  blackened:
    name: blackened leaf
    points_to: { weather: 0.4, handling: 0.35, disease: 0.3 }
    say: [black leaf|bud|edge, turn|turned|turning|gone|going black]
  discoloured:
    name: discoloured leaf
    points_to: { disease: 0.4, handling: 0.3, soil: 0.25 }
    say: [discolour|discolor|discolouration|discoloration, off|odd|poor|abnormal|strange|dull colour|color|rangi, dull]
  edge_scorch:
    name: scorched leaf edges
    points_to: { soil: 0.5, weather: 0.4, disease: 0.2 }
    say: [burn|brown|dry|necrosis edge]

  # Weather
  wet_leaf:
    name: wet leaf
    points_to: { weather: 0.75, handling: 0.25 }
    say:
      [
        excess water percent,
        wet,
        water,
        excess|surface|free water,
        no dry,
        dew|umande,
        wet rain|water,
        =water logged leaf,
        =waterlogged leaf,
        hayajakauka,
      ]
  rain:
    name: rain
    points_to: { weather: 0.9 }
    say: [rain, rain damage|water, excess rain, wet weather|season|spell, monsoon, masika]
  waterlogging:
    name: waterlogging
    points_to: { weather: 0.8, soil: 0.2 }
    say: [waterlog, water logged|logging, flood|mafuriko, poor drainage, standing water]
  humid_weather:
    name: humid weather
    points_to: { weather: 0.7, disease: 0.25 }
    say: [humid|humidity, mist, fog]
  dry_leaf:
    name: dry leaf
    points_to: { weather: 0.75, handling: 0.2 }
    say: [low water percent, dry, low water, no succulent|juicy]
  wilting:
    name: wilting
    points_to: { weather: 0.65, handling: 0.3, disease: 0.1 }
    say: [lifeless|tired leaf, sagging, wilt]
  brittle_leaf:
    name: brittle leaf
    points_to: { weather: 0.6, disease: 0.15, technique: 0.1 }
    say: [brittle, crisp, papery, crunchy, crumble]
  drought:
    name: drought
    points_to: { weather: 0.95 }
    say:
      [
        drought|ukame|kiangazi,
        dry spell|weather|season|period|conditions,
        water stress,
        lack rain|water,
        low rain,
        no rain,
        drought damage|stress,
        thirsty,
      ]
  scorch:
    name: scorch
    points_to: { weather: 0.65, handling: 0.3 }
    say: [burn, sunburn|sunburnt|sunscald|sunscorch, sun burn|damage|spot, burn spot, bleach]
  hot_weather:
    name: hot weather
    points_to: { weather: 0.85, handling: 0.15 }
    say: [hot weather|stress|wave|spell|day|sun, heatwave, sun kali]
  frost:
    name: frost
    points_to: { weather: 0.95 }
    say:
      [
        frost|frostbite|frostbitten|frozen|freeze|barafu|sakitu|jalidi,
        frost damage|burn|bite|bitten|spot,
        cold burn|damage,
      ]
  cold_weather:
    name: cold weather
    points_to: { weather: 0.8 }
    say: [cold, cold weather|spell|stress|night|season|snap, chill, baridi, low temperature]
  hail:
    name: hail
    points_to: { weather: 0.95 }
    say: [hail|hailstone|hailstorm, hail damage|stone|storm|spot|torn|bruise|hole|shred, rain mawe, rain ya mawe]
  storm:
    name: storm damage
    points_to: { weather: 0.85 }
    say: [storm|thunderstorm|wind|windburn|gale|dhoruba|upepo, storm|wind damage|burn|torn]
  bad_weather:
    name: bad weather
    points_to: { weather: 0.7 }
    say: [poor weather, weather damage|stress|related|effect|affected|beaten, hali hewa]

  # Plucking
  coarse_leaf:
    name: coarse leaf
    points_to: { technique: 0.8, weather: 0.15 }
    say:
      - coarse
      - coarse pluck
      - hard|old|big|thick|rough|maintenance|mother leaf
      - hard|overmature
      - excess old|big
      - =3|4|5|three|four|five|third|fourth|fifth|3rd|4th|5th leaf
      - =3|4|three|four plus leaf
      - =3|4|three|four and a bud
      - =3|4|three|four or more leaf
      - =more than 2|two leaf
      - =3l|4l|5l
      - =leaf matatu|manne|matano
      - no tender|soft|young|bud
      - =no 2|two leaf
      - low|lack bud
  long_stalks:
    name: long stalks
    points_to: { technique: 0.85 }
    say: [stalk, long|excess|hard|thick|big|brown|red|old stalk, long internode]
  overgrown:
    name: overgrown shoots
    points_to: { technique: 0.85, weather: 0.1 }
    say:
      [
        past pluck,
        =left too long on,
        overgrown|overgrowth|outgrown|leggy,
        excess grown|growth,
        long leaf,
        long|late|missed|skipped|extended round|interval|cycle,
        late pluck,
        long|late|missed pluck round|interval,
      ]
  banji:
    name: banji shoots
    points_to: { technique: 0.5, weather: 0.35, soil: 0.35 }
    say: [banji, hard banji, hard banji leaf, blind|sleeping bud|leaf, crow feet|foot]
  poor_plucking:
    name: poor plucking
    points_to: { technique: 0.85 }
    say:
      [
        no uniform,
        poor|deep|hard|uneven|irregular|mixed|rushed|hasty|excess|inconsistent pluck,
        no pluck well|properly|right|correctly,
        overpluck,
        new|untrained|casual|inexperienced pluck,
        mixed|uneven leaf|size,
        unsorted,
        immature,
        poor technique,
      ]
  machine_cut:
    name: cut or stripped leaf
    points_to: { technique: 0.8, handling: 0.1 }
    say:
      [
        shear|sickle|knife|scissors|panga|mashine|makasi,
        machine|mechanical pluck|cut,
        cut leaf,
        chop,
        stripped|stripping,
        slash,
        rough pluck,
        yamekatwa,
      ]
  pruned:
    name: recent pruning
    points_to: { technique: 0.6 }
    say: [prune, skiff, tipping, kupogoa|imepogolewa]
  torn_leaf:
    name: torn leaf
    points_to: { technique: 0.4, handling: 0.4, weather: 0.35 }
    say: [torn|tear|rip|shred|tatter|ragged|split, yamechanika|yameraruka|yamepasuka]
  broken_leaf:
    name: broken leaf
    points_to: { handling: 0.55, technique: 0.4, weather: 0.1 }
    say: [broken|breakage|snapped|fragment, leaf pieces, yamevunjika|yamekatika]
  damaged_leaf:
    name: damaged leaf
    points_to: { handling: 0.45, disease: 0.25, technique: 0.2, weather: 0.2 }
    say: [damage, damage bud]

  # Handling
  bruised:
    name: bruised leaf
    points_to: { handling: 0.9 }
    say:
      [
        creased,
        dented,
        bruise|bruize|bruse,
        crush,
        squash,
        squeeze,
        mash,
        smash,
        trample,
        flatten,
        mangle,
        battered,
        crumple,
        pulp,
        mushy,
        mishandle,
        bruise|crush spot|damage,
        rough|poor handling|handled,
        handling|physical|mechanical damage,
        sat|stepped|sitting bag,
        yamepondeka|yamepondwa|kupondeka|yamekanyagwa|yamebondeka|yamechubuka,
      ]
  overpacked:
    name: overpacked bags
    points_to: { handling: 0.9 }
    say:
      [
        overpack|overfill|overload|overstuff|overfull,
        compact|compress|compaction|compression|pressed|rammed|crammed|stuffed|jammed,
        excess|tight|hard pack|filled|loaded|full|stacked,
        tight bag,
        plastic|polythene|nylon bag,
        polythene,
        yameshindiliwa|kushindilia|yamebanwa,
      ]
  red_leaf:
    name: red leaf
    points_to: { handling: 0.85, disease: 0.1 }
    say: [red, red brown, oxidise|oxidize|oxidation]
  heated_leaf:
    name: heated leaf
    points_to: { handling: 0.9 }
    say:
      [
        hot,
        overheat,
        excess hot,
        hot damage,
        steam,
        sweat,
        cooked|stewed|boiled,
        excess temperature,
        burn|hot bag,
        yamechemka,
      ]
  fermenting:
    name: fermenting leaf
    points_to: { handling: 0.9 }
    say: [ferment|fermentation, sour, smell, sour|poor|off|foul|mould smell, rot, musty, slimy, yamechacha|yamevunda]
  left_in_sun:
    name: leaf left in the sun
    points_to: { handling: 0.85 }
    say: [left|kept|exposed|sat|lying|stored|waiting sun, no shade, juani]
  stale_leaf:
    name: stale leaf
    points_to: { handling: 0.9 }
    say:
      [
        lost|losing|lack freshness,
        stale,
        overnight,
        yesterday leaf|pluck,
        no fresh,
        =day old,
        =day old leaf,
        previous day,
        kept|stored|held|waited long,
        poor storage,
        yamelala|yalilala,
      ]
  late_collection:
    name: late collection
    points_to: { handling: 0.85 }
    say:
      [
        late,
        late lorry|collection|delivery|arrival,
        missed collection|lorry,
        no collected|lorry|collection,
        uncollected,
        lorry no come|came|arrive,
        lorry broke|broken|breakdown|stuck,
        breakdown,
        long wait,
      ]
  transport:
    name: damage in transport
    points_to: { handling: 0.85 }
    say:
      [
        transport|transit|lorry|road damage,
        poor|rough transport|road,
        spill|spillage|spilt,
        bag fell|dropped|dragged|thrown,
        usafiri,
      ]
  foreign_matter:
    name: foreign matter
    points_to: { handling: 0.85, technique: 0.15 }
    say:
      [
        foreign|extraneous,
        contaminate|contamination|contaminant,
        dirt|mud|sand|stone|grit|gravel|dust|soiled|debris|trash|rubbish|litter|plastic|filthy|unclean,
        weed|grass|fern,
        no clean,
        soil bag|leaf|particles,
        uchafu|machafu|chafu|matope|mchanga|mawe|takataka|nyasi|magugu|vumbi,
      ]
  taint:
    name: taint
    points_to: { handling: 0.85 }
    say:
      [
        taint,
        diesel|paraffin|kerosene|petrol|fuel|oil|smoke|chemical|pesticide|residue|moshi|mafuta,
        diesel|paraffin|kerosene|petrol|fuel|oil|smoke|chemical|pesticide|fertiliser|moshi|mafuta smell,
      ]
  watered:
    name: water added to the leaf
    points_to: { handling: 0.85 }
    say: [water added|adding|sprinkled|poured|yameongezwa|kuongeza]

  # Growth and soil
  small_leaf:
    name: small leaves
    points_to: { soil: 0.55, weather: 0.4 }
    say: [small leaf|bud|size, excess small, short leaf]
  stunted:
    name: stunted growth
    points_to: { soil: 0.6, weather: 0.4, disease: 0.1 }
    say:
      [
        stunt,
        slow|poor|weak|low|retarded growth|growing|regrowth|vigour|vigor,
        no growing|growth,
        weak bush,
        yamedumaa|imedumaa|kudumaa,
      ]
  thin_shoots:
    name: thin shoots
    points_to: { soil: 0.6, weather: 0.3 }
    say: [thin|weak|spindly|wiry|feeble|skinny|dhaifu|membamba, thin|weak stalk]
  short_internodes:
    name: short internodes
    points_to: { soil: 0.7, weather: 0.2 }
    say: [short internode, rosette]
  leaf_fall:
    name: leaf fall
    points_to: { weather: 0.4, disease: 0.4, soil: 0.3 }
    say: [defoliate|defoliation, leaf fall|drop|shedding, yanaanguka|kupukutika]
  low_yield:
    name: a light crop
    points_to: { soil: 0.4, weather: 0.4, disease: 0.2 }
    say: [thin weight, low|poor|light|fall|declining weight, underweight, lightweight, =light leaf]
  poor_nutrition:
    name: poor nutrition
    points_to: { soil: 0.9 }
    say:
      [
        deficiency|deficient|malnourished|undernourished|underfed|unfertilised|unfertilized|infertile,
        lack|low|poor|needs fertiliser|fertility,
        no fertiliser,
        poor|acid|acidic|exhausted|depleted|tired|eroded soil,
        soil problem|issue|ph|erosion,
        potassium|potash|magnesium|phosphorus|sulphur|sulfur|zinc,
      ]
  nitrogen_named:
    name: nitrogen shortage
    points_to: { soil: 0.9 }
    say: [nitrogen, nitrogen deficiency|deficient|lack, no nitrogen]
