# An example, with invented thresholds. It takes effect once added: sababu definitions add FILE
type: leaf_taint
description: Leaf that took up smoke or fuel on its way to the factory.
trigger:
  type: event
inputs: [notes]
category: handling
prompt: >
  Judge whether the leaf was tainted after plucking. Leaf takes up smells quickly, so a grader's word
  on smoke or fuel weighs more than the leaf count does.
knowledge_domains: [harvesting_techniques]
conditions:
  - id: smoke_taint
    when:
      mentions: [smoke, smoky, moshi]
    confidence: 0.9
    severity: high
    details: The leaf smelled of smoke when it was graded.
  - id: fuel_taint
    when:
      mentions: [diesel, paraffin, kerosene, petrol]
    confidence: 0.9
    severity: high
    details: The leaf smelled of fuel when it was graded.
