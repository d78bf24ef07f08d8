# Format 1, with every kind of question. Never edit it: every later version must read it as it is.
format: 1
id: everything
name: Every kind of question
proficiencies:
- id: number
  name: Number
  states: [low, medium, high]
  mastery: medium
  claims: {medium: Works with whole numbers., high: Works with fractions too.}
- {id: fractions, name: Fractions, part_of: number, lesson: 'A half is $\frac{1}{2}$.'}
- {id: algebra, name: Algebra, part_of: number, usually_requires: [fractions]}
task_models:
- {id: recall, name: Recall, features: {area: [words, sums]}}
evidence_models:
- id: sure
  observables:
  - {parents: [fractions], distribution: {type: gate, guess: 0.1, slip: 0.1}}
tasks:
- id: pick
  observables:
  - parents: [fractions]
    difficulty: easy
    question:
      type: choice
      prompt: What is $\frac{1}{2} + \frac{1}{3}$?
      options:
      - $\frac{5}{6}$
      - {text: '$\frac{2}{5}$', state: adds tops and bottoms, feedback: Denominators are not added.}
      - $\frac{1}{6}$
      key: $\frac{5}{6}$
      solution: In sixths, it is three and two.
- id: several
  observables:
  - parents: [number]
    question: {type: multiple_choice, prompt: 'Which are prime?', options: ['2', '4', '5', '9'], key: ['2', '5'], partial_credit: true}
- id: reduce
  evidence_model: sure
  stimulus: '![A bar, all shaded](bar.png)'
  observables:
  - question: {type: number, prompt: 'What is $\frac{1}{4} + \frac{1}{4}$?', key: 1/2, simplest_form: true, feedback: Two quarters make a half.}
- id: expand
  seconds: 90
  observables:
  - parents: [algebra]
    difficulty: hard
    question: {type: expression, prompt: Expand $2(x + 3)$., key: 2x + 6, simplest_form: true, partial_credit: true}
- id: word
  task_model: recall
  features: {area: words}
  observables:
  - parents: [fractions, algebra]
    needs: any
    question: {type: text, prompt: 'What is the bottom of a fraction called?', key: [denominator, the denominator]}
- id: sort
  observables:
  - parents: [fractions]
    question: {type: ordering, prompt: Smallest first., key: [1/4, 1/3, 1/2], partial_credit: true}
- id: pair
  observables:
  - parents: [number]
    question: {type: matching, prompt: Match them., items: [1/2, 1/4], key: ['0.5', '0.25'], distractors: ['0.2']}
- id: story
  stimulus: A cake is cut into 8 equal slices, and 3 are eaten.
  locals:
  - {id: context, states: [unfamiliar, familiar]}
  observables:
  - id: left
    parents: [fractions, context]
    question: {type: number, prompt: 'What fraction is left?', key: 5/8, tolerance: 0.01}
  - id: why
    parents: [algebra, context]
    question:
      type: open
      prompt: Explain how you know.
      rubric:
      - {state: none, description: No reason is given.}
      - {state: some, description: The reason has a gap.}
      - {state: full, description: The reason is complete.}
- id: later
  status: pilot
  observables:
  - {parents: [number], question: {type: number, prompt: 'What is 6 × 7?', key: '42'}}
assessments:
- id: all
  name: One of each
  selection: in_order
  stop: {rule: pool}
- id: adaptive
  name: Adaptive
  tutoring: true
  pilots: 1
  targets:
  - {hypothesis: fractions>=yes, accept: 0.85}
  - {hypothesis: number=high or algebra=yes, min_tasks: 1}
  constraints:
  - {feature: area, value: words, max: 1}
  enemies: [[pick, pair]]
images:
- {name: bar.png, data: iVBORw0KGgoAAAANSUhEUgAAADwAAAAUCAIAAABeYcl+AAAALklEQVR42u3OAQ0AMAgAIH0Pm5nLvK+hGyQgqyeueXGQtLS0tLS0tLS0tLT0fh8faQE3JW8FPwAAAABJRU5ErkJggg==}
