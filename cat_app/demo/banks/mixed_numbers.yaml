# The network is Mislevy's for Tatsuoka's (1984) test, as in Almond et al. (2015), section 6.4.
# Each evidence model carries the guess and slip fitted to one item of that test with its skills.
# The questions are made from the templates below, and have not been calibrated on real pupils.
format: 1
id: demo-mixed-numbers
name: Mixed-number subtraction (demo)
proficiencies:
- id: subtract
  name: Subtract simple fractions
  claims: {yes: Subtracts fractions that have the same denominator.}
  distribution: {type: table, rows: [[0.116, 0.884]]}
- id: simplify
  name: Simplify a fraction or mixed number
  claims: {yes: Reduces an answer to its simplest form.}
  parents: [subtract]
  distribution: {type: table, rows: [[0.711, 0.289], [0.339, 0.661]]}
- id: convert
  name: Convert a whole number to a fraction
  claims: {yes: Rewrites a whole number so that a fraction can be taken from it.}
  parents: [subtract, simplify]
  distribution:
    type: table
    rows: [[0.895, 0.105], [0.899, 0.101], [0.899, 0.101], [0.54, 0.46]]
- id: mixed_numbers
  name: Work with mixed numbers
  states: [neither, separates, borrows]
  parents: [subtract, simplify, convert]
  distribution:
    type: table
    rows:
    - [0.504, 0.3998, 0.0962]
    - [0.085, 0.7842, 0.1308]
    - [0.085, 0.7842, 0.1308]
    - [0.026, 0.5659, 0.4081]
    - [0.085, 0.7842, 0.1308]
    - [0.026, 0.5659, 0.4081]
    - [0.026, 0.5659, 0.4081]
    - [0.027, 0.2102, 0.7628]
- id: separate
  name: Separate the whole number from the fraction
  claims: {yes: Deals with the whole numbers and the fractions of mixed numbers separately.}
  parents: [mixed_numbers]
  distribution: {type: table, rows: [[1, 0], [0, 1], [0, 1]]}
- id: borrow
  name: Borrow one from the whole number
  claims: {yes: Borrows a whole when the fraction to take away is the larger one.}
  parents: [mixed_numbers]
  distribution: {type: table, rows: [[1, 0], [1, 0], [0, 1]]}

evidence_models:
- id: subtract
  observables:
  - {parents: [subtract], distribution: {type: gate, guess: 0.053, slip: 0.108}}
- id: simplify
  observables:
  - {parents: [subtract, simplify], distribution: {type: gate, guess: 0.451, slip: 0.101}}
- id: separate
  observables:
  - {parents: [subtract, separate], distribution: {type: gate, guess: 0.049, slip: 0.143}}
- id: borrow
  observables:
  - {parents: [subtract, separate, borrow], distribution: {type: gate, guess: 0.136, slip: 0.191}}
- id: convert
  observables:
  - parents: [subtract, separate, borrow, convert]
    distribution: {type: gate, guess: 0.242, slip: 0.184}
- id: borrow_and_simplify
  observables:
  - parents: [subtract, simplify, separate, borrow]
    distribution: {type: gate, guess: 0.097, slip: 0.281}

task_models:
- id: simple
  name: Two fractions
  template:
    count: 24
    variables: [d in 5..13, a in 2..d - 1, b in 1..a - 1]
    conditions: ['gcd(a - b, d) = 1']
    task:
      evidence_model: subtract
      seconds: 20
      observables:
      - question:
          type: number
          prompt: 'Work out $\dfrac{[[a]]}{[[d]]} - \dfrac{[[b]]}{[[d]]}$'
          key: '[[(a - b)/d]]'
          hint: 'The denominators are the same. Which numbers do you subtract?'
          solution: 'The denominator stays [[d]]. Subtract only the numerators: $[[a]] - [[b]] = [[a - b]]$.'
- id: reduce
  name: Two fractions, with an answer to simplify
  template:
    count: 24
    variables: ['d in 4, 6, 8, 9, 10, 12, 14, 15', a in 3..d - 1, b in 1..a - 2, 'g = gcd(a - b, d)']
    conditions: [g > 1]
    task:
      evidence_model: simplify
      seconds: 30
      observables:
      - question:
          type: number
          prompt: 'Work out $\dfrac{[[a]]}{[[d]]} - \dfrac{[[b]]}{[[d]]}$'
          key: '[[(a - b)/d]]'
          simplest_form: true
          hint: 'Subtract first. Then look for a number that divides both the top and the bottom.'
          solution: 'Subtracting gives $\frac{[[a - b]]}{[[d]]}$. Divide the top and the bottom by [[g]] to get $[[(a - b)/d : tex]]$.'
- id: mixed
  name: Mixed numbers, without borrowing
  template:
    count: 24
    variables: [d in 3..11, a in 2..d - 1, b in 1..a - 1, w in 3..9, v in 1..w - 1]
    conditions: ['gcd(a - b, d) = 1']
    task:
      evidence_model: separate
      seconds: 30
      observables:
      - question:
          type: number
          prompt: 'Work out $[[w]]\dfrac{[[a]]}{[[d]]} - [[v]]\dfrac{[[b]]}{[[d]]}$'
          key: '[[w - v + (a - b)/d : mixed]]'
          hint: 'Work on the whole numbers and the fractions one at a time.'
          solution: 'Take the whole numbers and the fractions separately: $[[w]] - [[v]] = [[w - v]]$, and $\frac{[[a]]}{[[d]]} - \frac{[[b]]}{[[d]]} = \frac{[[a - b]]}{[[d]]}$.'
- id: borrowing
  name: Mixed numbers, with borrowing
  template:
    count: 24
    variables: [d in 3..11, b in 2..d - 1, a in 1..b - 1, w in 3..9, v in 1..w - 2]
    conditions: ['gcd(b - a, d) = 1']
    task:
      evidence_model: borrow
      seconds: 45
      observables:
      - question:
          type: number
          prompt: 'Work out $[[w]]\dfrac{[[a]]}{[[d]]} - [[v]]\dfrac{[[b]]}{[[d]]}$'
          key: '[[w - v + (a - b)/d : mixed]]'
          hint: 'The second fraction is the larger. How many parts of that size make one whole?'
          solution: '$\frac{[[b]]}{[[d]]}$ is more than $\frac{[[a]]}{[[d]]}$, so borrow one whole: $[[w]]\frac{[[a]]}{[[d]]} = [[w - 1]]\frac{[[a + d]]}{[[d]]}$. Now subtract the whole numbers and the fractions.'
- id: from_whole
  name: A mixed number from a whole number
  template:
    count: 24
    variables: [d in 3..10, b in 1..d - 1, w in 2..9, v in 1..w - 1]
    conditions: ['gcd(b, d) = 1']
    task:
      evidence_model: convert
      seconds: 45
      observables:
      - question:
          type: number
          prompt: 'Work out $[[w]] - [[v]]\dfrac{[[b]]}{[[d]]}$'
          key: '[[w - v - b/d : mixed]]'
          hint: 'Write one of the wholes as a fraction with [[d]] on the bottom.'
          solution: 'Turn one whole into a fraction: $[[w]] = [[w - 1]]\frac{[[d]]}{[[d]]}$. Now subtract the whole numbers and the fractions.'
- id: borrow_reduce
  name: Borrowing, with an answer to simplify
  template:
    count: 24
    variables: ['d in 4, 6, 8, 9, 10, 12', b in 3..d - 1, a in 1..b - 2, w in 3..9, v in 1..w - 2, 'g = gcd(b - a, d)']
    conditions: [g > 1]
    task:
      evidence_model: borrow_and_simplify
      seconds: 60
      observables:
      - question:
          type: number
          prompt: 'Work out $[[w]]\dfrac{[[a]]}{[[d]]} - [[v]]\dfrac{[[b]]}{[[d]]}$'
          key: '[[w - v + (a - b)/d : mixed]]'
          simplest_form: true
          hint: 'Borrow one whole first, and simplify last.'
          solution: 'Borrow one whole, so that $[[w]]\frac{[[a]]}{[[d]]} = [[w - 1]]\frac{[[a + d]]}{[[d]]}$. Subtracting gives $[[w - 1 - v]]\frac{[[a + d - b]]}{[[d]]}$; then divide the top and the bottom by [[g]].'

assessments:
- id: diagnostic
  name: Subtracting mixed numbers (demo)
  targets:
  - hypothesis: subtract>=yes
  - hypothesis: separate>=yes
  - hypothesis: borrow>=yes
  - hypothesis: simplify>=yes
  - hypothesis: convert>=yes
  stop: {rule: targets, max_tasks: 24}
