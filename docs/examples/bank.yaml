format: 1
id: fractions
name: Fractions
proficiencies:
- {id: compare, name: Compare fractions, distribution: {type: table, rows: [[0.4, 0.6]]}}
- {id: add, name: Add fractions, usually_requires: compare}
evidence_models:
- id: adding
  observables:
  - {parents: [compare, add], distribution: {type: gate, guess: 0.05, slip: 0.15}}
tasks:
- id: larger
  observables:
  - parents: [compare]
    difficulty: easy
    question: {type: choice, prompt: 'Which is larger?', options: [1/2, 1/3], key: 1/2}
- id: smaller
  observables:
  - parents: [compare]
    distribution: {type: logistic, slope: 3, guess: 0.1}
    question: {type: ordering, prompt: Put the smallest first., key: [2/5, 1/2, 2/3]}
- id: halves
  evidence_model: adding
  observables:
  - question: {type: number, prompt: '$\frac{1}{2} + \frac{1}{4}$', key: 3/4}
- id: thirds
  evidence_model: adding
  observables:
  - question: {type: number, prompt: '$\frac{1}{3} + \frac{1}{6}$', key: 1/2, simplest_form: true}
assessments:
- id: diagnostic
  name: Fractions check
  targets:
  - {hypothesis: compare>=yes}
  - {hypothesis: add>=yes, accept: 0.85}
