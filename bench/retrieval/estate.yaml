# An invented estate handbook, for measuring search only: do not farm by it. Model-written, as are the questions.
# Most of its subjects are in the starter library too, so here the factory's own page must be preferred.
# The questions here were used in tuning. Those in held-out.yaml were not.
documents:
  exobasidium:
    text: |
      # Exobasidium leaf disease (blister blight)
      Infection is confined to succulent tissue. Translucent lesions enlarge, become concave adaxially and convex abaxially, and sporulate as a white bloom.
      ## Epidemiology
      Epidemics follow overcast, misty spells with under four hours of sunshine a day. Fields recovering from pruning suffer most.
    questions:
      [
        white bubbles under my young leaves after many cloudy days,
        why do the soft leaves have dents on top and swellings below,
      ]
  pestalotiopsis:
    text: |
      # Grey blight
      A weak parasite that enters through shear cuts and hail wounds. Mature foliage shows zonate lesions, ashen at the centre, studded with black acervuli.
      ## Predisposition
      Potash-starved and waterlogged sections are the first to show it.
    questions: [old leaves have ash coloured patches with rings, grey marks appeared after we used the shears]
  oligonychus:
    text: |
      # Red spider
      Colonies live on the upper surface of maintenance foliage, along the midrib, under a fine web. Feeding turns the canopy ruddy bronze.
      ## Outbreaks
      Dusty roadside rows and unshaded sections flare up first in hot, rainless months.
    questions: [bushes by the road have gone reddish and there are webs, tiny red animals on top of the old leaves]
  mirid:
    text: |
      # Helopeltis
      Nymphs and adults pierce buds and tender leaves at dawn and dusk. Each puncture becomes a water-soaked ring that blackens within a day; one adult makes over a hundred.
      ## Where to look
      Attacks begin along forest boundaries and in damp, shaded hollows.
    questions: [many small black dots on the buds near the forest, what stings the new shoots early in the morning]
  root-disease:
    text: |
      # Armillaria
      Bushes decline and die in expanding patches around the stumps of felled trees. The collar splits lengthwise, and cream fans of mycelium lie beneath the bark.
      ## Clearing land
      Ring-barking forest trees a year before felling starves the fungus.
    questions: [tea is dying around an old tree stump, white stuff under the bark at the bottom of a dead bush]
  cephaleuros:
    text: |
      # Red rust
      Despite its name the organism is an alga. It forms orange, felt-like cushions on leaves and young wood of debilitated bushes, and the foliage above a stem lesion becomes variegated.
    questions: [orange furry spots on leaves and stems, is red rust a fungus]
  frost-events:
    text: |
      # Radiation frost
      On clear, still January nights cold air drains into valley bottoms. The plucking table looks scalded by mid-morning and is brown the next day, while the slopes above escape.
    questions:
      [
        after a very cold clear night the top of my tea in the valley is burnt,
        why did only the low part of the farm go brown overnight,
      ]
  hailstorms:
    text: |
      # Hail
      Stones strip the flush, lacerate maintenance leaves and scar the bark, along a track often only a few hundred metres wide. Crop is lost for six to eight weeks.
    questions: [ice fell and tore all my leaves, how long until I can pick again after the hailstorm]
  moisture-stress:
    text: |
      # Dry-season stress
      Once the soil water deficit passes 100 mm, shoot extension stops and the proportion of dormant shoots climbs. Young tea and shallow soils wilt first and then defoliate.
    questions:
      [no rain for two months and the shoots have stopped, young bushes drooping and losing leaves in the dry season]
  nitrogen-status:
    text: |
      # Nitrogen
      Plucking removes about 40 kg of nitrogen with each tonne of made tea. Underfed fields turn a uniform yellowish green, with short internodes and a falling yield.
    questions: [my whole field is light yellow and I did not put fertiliser, how much nitrogen does harvesting take out]
  potash-status:
    text: |
      # Potassium
      Deficient bushes show marginal necrosis of mature leaves, which drop early and leave thin, whippy frames that recover poorly from pruning.
    questions: [edges of the old leaves are brown and dry and they fall, signs that tea is short of potash]
  leaf-standard:
    text: |
      # The leaf standard
      Acceptable leaf is two leaves and a bud, with soft banjhi. Third and fourth leaves add fibre and thin the liquor. Consignments under 70% fine leaf are sorted again at the buying centre.
    questions: [why was I told to sort my leaf again, is it ok to pick three or four leaves]
  rounds:
    text: |
      # Plucking rounds
      Rounds are seven days in the flush and up to fourteen in the cold season. A missed round leaves overgrown shoots above the table, which must be broken back and discarded.
    questions: [how often should I pick, I missed a week and the shoots are too tall]
  leaf-care:
    text: |
      # Care of green leaf
      Compressed leaf respires, heats and reddens. A sack holds 12 kg at most, is hung in shade, and is never sat upon. Leaf reaches the factory within six hours.
    questions: [leaf in the middle of my bag was hot and red, how many kilos can go in one sack]
  acidity:
    text: |
      # Soil reaction
      Tea needs a pH of 4.5 to 5.6. It fails on old hut sites and charcoal kilns, where ash has made the soil alkaline. Long use of ammonium sulphate drives the pH below 4.
    questions: [tea will not grow where the old house stood, what pH is best]
  maize-toxin:
    text: |
      # Aflatoxin in maize
      Aspergillus grows on cobs dried on bare earth or bagged above 13.5% moisture. The toxin is invisible and survives cooking, so every intake is tested.
    questions: [does boiling make mouldy maize safe, can I dry my cobs on the ground]
# Subjects that the handbook lacks, where the starter library must still answer.
starter:
  purple-mite: [old leaves are purple and look dusty]
  scale-insects: [little shells stuck on the twigs with ants around them]
  birds-eye-spot: [tiny brown spots with a red border on new leaves after rain]
  hypoxylon-wood-rot: [one branch dried suddenly and broke off and it is black and crusty at the bottom]
  sulphur: [new leaves are pale and stiff and rolled up]
  phosphorus: [leaves have gone purplish and the shoots are thin]
  kenya-seasons: [when are the short rains in Kericho]
  contamination: [the leaf smells of diesel]
  certificates-and-records: [our GAP certificate has run out]
  red-crevice-mite: [rough corky skin under the leaf near the stalk]
