# A bank without one numeric parameter: every distribution is worked out from the plain-language
# keys. Its hierarchy has three levels: sequences, three kinds of them, and eleven skills.
format: 1
id: demo-sequences
name: Number sequences (demo)
proficiencies:
- {id: sequences, name: Number sequences, states: [low, medium, high], mastery: medium}
- {id: arithmetic, name: Arithmetic sequences, states: [low, medium, high], mastery: medium, part_of: sequences}
- {id: geometric, name: Geometric sequences, states: [low, medium, high], mastery: medium, part_of: sequences}
- {id: other, name: Other patterns, states: [low, medium, high], mastery: medium, part_of: sequences}
- id: difference
  name: Find the common difference
  part_of: arithmetic
  claims: {yes: Finds the step between the terms of an arithmetic sequence.}
  lesson: |
    An arithmetic sequence goes up or down by the same step each time. To find the step, take any term from the one after it.

    In 20, 17, 14, 11 the step is $17 - 20 = -3$. It is negative because the terms go down.
- id: extend_arithmetic
  name: Continue an arithmetic sequence
  part_of: arithmetic
  usually_requires: difference
  claims: {yes: Gives the next term of an arithmetic sequence.}
  lesson: |
    Find the step, then add it to the last term.

    In 5, 9, 13, 17 the step is 4, so the next term is $17 + 4 = 21$.
- id: far_term
  name: Find a far term of an arithmetic sequence
  part_of: arithmetic
  requires: extend_arithmetic
  claims: {yes: Jumps to a far term without listing those between.}
  lesson: |
    To get from term 1 to term 20 takes **19** steps, not 20.

    In 3, 8, 13, 18 the step is 5, so term 20 is $3 + 19 \times 5 = 98$.
- id: linear_rule
  name: Write the rule for the nth term
  part_of: arithmetic
  usually_requires: far_term
  claims: {yes: Writes an arithmetic sequence as a formula in n.}
  lesson: |
    The step tells you what multiplies $n$. Then adjust, so that $n = 1$ gives the first term.

    In 7, 10, 13, 16 the step is 3. $3n$ gives 3, 6, 9, 12, which is 4 too few, so the rule is $3n + 4$.
- id: ratio
  name: Find the common ratio
  part_of: geometric
  claims: {yes: Finds what each term of a geometric sequence is multiplied by.}
  lesson: |
    A geometric sequence is multiplied by the same number each time. To find it, divide any term by the one before it.

    In 80, 40, 20, 10 the ratio is $40 \div 80 = \frac{1}{2}$.
- id: extend_geometric
  name: Continue a geometric sequence
  part_of: geometric
  usually_requires: ratio
  claims: {yes: Gives the next term of a geometric sequence.}
  lesson: |
    Find the ratio, then multiply the last term by it. The gaps keep changing, so adding the last gap will not work.

    In 2, 6, 18, 54 the ratio is 3, so the next term is $54 \times 3 = 162$.
- id: growth
  name: Model repeated growth
  part_of: geometric
  requires: extend_geometric
  claims: {yes: Works out an amount that is multiplied again and again.}
  lesson: |
    When something doubles every hour, multiply by 2 once for each hour.

    Five cells that double for 3 hours become $5 \times 2 \times 2 \times 2 = 40$, not $5 \times 2 \times 3$.
- id: kind
  name: Tell kinds of sequence apart
  part_of: other
  claims: {yes: 'Says whether a sequence is arithmetic, geometric or neither.'}
  lesson: |
    Look at the gaps between terms. If they are all the same, the sequence is **arithmetic**.

    If not, divide each term by the one before. If those are all the same, it is **geometric**. Otherwise it is neither.
- id: add_two
  name: Continue by adding the last two terms
  part_of: other
  claims: {yes: Continues sequences like Fibonacci's.}
  lesson: |
    In some sequences each term is the sum of the two before it.

    In 2, 5, 7, 12, 19 the next term is $12 + 19 = 31$.
- id: growing_steps
  name: Continue when the steps grow
  part_of: other
  usually_requires: difference
  claims: {yes: Uses second differences to continue a sequence.}
  lesson: |
    Write down the gaps, and treat them as a sequence of their own.

    In 1, 3, 7, 13 the gaps are 2, 4, 6. The next gap is 8, so the next term is $13 + 8 = 21$.
- id: term_to_term
  name: Follow a term-to-term rule
  part_of: other
  claims: {yes: Applies a two-step rule over and over.}
  lesson: |
    Apply the whole rule to each term in turn, and keep count.

    Start at 3, with the rule "double, then add 1". Term 1 is 3, term 2 is 7, and term 3 is 15.

task_models:
- id: step
  name: What is the step?
  features: &size {numbers: [small, middling, awkward]}
  template:
    count: 18
    variables: [size in 1..3, a in 2..15 * size, k in 2..4 * size, d = k - 2 * k * (size = 3)]
    features: &by_size
    - {feature: numbers, value: small, when: size = 1, harder: -1}
    - {feature: numbers, value: awkward, when: size = 3, harder: 1}
    - {feature: numbers, value: middling}
    task:
      seconds: 20
      observables:
      - parents: [difference]
        question:
          type: number
          prompt: 'What is the common difference of $[[a]], [[a + d]], [[a + 2 * d]], [[a + 3 * d]], \ldots$?'
          key: '[[d]]'
          hint: 'What takes you from [[a]] to the next term?'
          solution: 'Take a term from the one after it: $[[a + d]] - [[a]] = [[d]]$.'
- id: next_step
  name: The next term, by adding
  features: *size
  template:
    count: 18
    variables: [size in 1..3, a in 1..12 * size, k in 2..5 * size, d = k - 2 * k * (size = 3)]
    features: *by_size
    task:
      seconds: 20
      observables:
      - parents: [extend_arithmetic]
        question:
          type: number
          prompt: 'What comes next? $[[a]], [[a + d]], [[a + 2 * d]], [[a + 3 * d]], \ldots$'
          key: '[[a + 4 * d]]'
          hint: 'Find the step between two terms first.'
          solution: 'The step is $[[d]]$, so the next term is $[[a + 3 * d]] [[d : signed]]$.'
- id: far
  name: A far term
  features: *size
  template:
    count: 18
    variables: [size in 1..3, a in 2..12, d in 2..3 * size, n = 10 * size * size]
    features: *by_size
    task:
      seconds: 45
      observables:
      - parents: [far_term]
        question:
          type: choice
          prompt: 'What is term [[n]] of $[[a]], [[a + d]], [[a + 2 * d]], [[a + 3 * d]], \ldots$?'
          options:
          - '[[a + (n - 1) * d]]'
          - {text: '[[a + n * d]]', state: one step too many, feedback: 'From term 1 to term [[n]] is [[n - 1]] steps, not [[n]].'}
          - '[[n * d]]'
          - '[[n * a]]'
          key: '[[a + (n - 1) * d]]'
          hint: 'How many steps are there from term 1 to term [[n]]?'
          solution: 'It is $[[a]] + [[n - 1]] \times [[d]]$.'
- id: rule
  name: The nth term
  features: *size
  template:
    count: 18
    variables: [size in 1..3, k in 2..3 + 2 * size, d = k - 2 * k * (size = 3), j in 1..9, c = j - 2 * j * (size = 2) + 30 * (size = 3)]
    features: *by_size
    task:
      seconds: 60
      observables:
      - parents: [linear_rule]
        question:
          type: expression
          prompt: 'Write a formula for term $n$ of $[[d + c]], [[2 * d + c]], [[3 * d + c]], [[4 * d + c]], \ldots$'
          key: '[[d]]n [[c : signed]]'
          hint: 'The step between terms is what multiplies $n$.'
          solution: 'The step is $[[d]]$, so start from $[[d]]n$ and adjust until $n = 1$ gives $[[d + c]]$.'
- id: multiplier
  name: What is the ratio?
  features: *size
  template:
    count: 18
    variables: [size in 1..3, 'k in 2..1 + 2 * min(size, 2)', r = k ^ (1 - 2 * (size = 3)), j in 1..7, a = j * k ^ (3 * (size = 3))]
    features: *by_size
    task:
      seconds: 30
      observables:
      - parents: [ratio]
        question:
          type: number
          prompt: 'What is the common ratio of $[[a]], [[a * r]], [[a * r ^ 2]], [[a * r ^ 3]], \ldots$?'
          key: '[[r]]'
          hint: 'What is the first term multiplied by to give the second?'
          solution: 'Divide a term by the one before it: $[[a * r]] \div [[a]] = [[r : tex]]$.'
- id: next_multiple
  name: The next term, by multiplying
  features: *size
  template:
    count: 18
    variables: [size in 1..3, k in 2..size + 1, r = k - 2 * k * (size = 3), a in 1..9]
    features: *by_size
    task:
      seconds: 30
      observables:
      - parents: [extend_geometric]
        question:
          type: number
          prompt: 'What comes next? $[[a]], [[a * r]], [[a * r ^ 2]], [[a * r ^ 3]], \ldots$'
          key: '[[a * r ^ 4]]'
          hint: 'Try dividing a term by the one before it.'
          solution: 'Each term is the one before multiplied by $[[r]]$.'
- id: cells
  name: A growing colony
  features: *size
  template:
    count: 18
    variables: [size in 1..3, 'r in 2..min(size + 1, 3)', a in 2..12, n = size + 2]
    features: *by_size
    task:
      seconds: 45
      observables:
      - parents: [growth]
        question:
          type: number
          prompt: 'A dish holds [[a]] cells. Every hour, the number of cells is multiplied by [[r]]. How many are there after [[n]] hours?'
          key: '[[a * r ^ n]]'
          hint: 'Work out how many there are after one hour, then after two.'
          solution: 'Multiply by [[r]] once for each hour: $[[a]] \times [[r]]^{[[n]]}$.'
- id: sort
  name: Which kind is which?
  features: *size
  template:
    count: 18
    variables: [size in 1..3, a in 1..6, r in 2..size + 1, d in 2..9]
    features: *by_size
    task:
      seconds: 45
      observables:
      - parents: [kind]
        question:
          type: matching
          prompt: What kind is each sequence?
          items:
          - '$[[a + d]], [[a + d + 1]], [[a + d + 3]], [[a + d + 6]]$'
          - '$[[a]], [[a * r]], [[a * r ^ 2]], [[a * r ^ 3]]$'
          - '$[[r]], [[r + d]], [[r + 2 * d]], [[r + 3 * d]]$'
          key: [Neither, Geometric, Arithmetic]
          hint: 'Look at the gaps first. If they differ, try dividing.'
          solution: Equal gaps make an arithmetic sequence, and equal ratios a geometric one.
- id: two_before
  name: Adding the last two
  features: *size
  template:
    count: 18
    variables: [size in 1..3, a in 1..4 * size * size, b in a + 1..a + 4 * size]
    features: *by_size
    task:
      seconds: 40
      observables:
      - parents: [add_two]
        question:
          type: number
          prompt: 'What comes next? $[[a]], [[b]], [[a + b]], [[a + 2 * b]], [[2 * a + 3 * b]], \ldots$'
          key: '[[3 * a + 5 * b]]'
          hint: 'Look at three terms in a row. How do the first two make the third?'
          solution: 'Each term is the sum of the two before it: $[[a + 2 * b]] + [[2 * a + 3 * b]]$.'
- id: second_step
  name: Growing steps
  features: *size
  template:
    count: 19
    variables: [size in 1..3, a in 1..9, d in 1..3 * size, e in size..2 * size - 1]
    features: *by_size
    task:
      seconds: 45
      observables:
      - parents: [growing_steps]
        question:
          type: number
          prompt: 'What comes next? $[[a]], [[a + d]], [[a + 2 * d + e]], [[a + 3 * d + 3 * e]], [[a + 4 * d + 6 * e]], \ldots$'
          key: '[[a + 5 * d + 10 * e]]'
          hint: 'Write down the gaps between the terms. What pattern do they make?'
          solution: 'The gaps grow by [[e]] each time, so the next gap is [[d + 4 * e]].'
- id: follow
  name: Following a rule
  features: *size
  template:
    count: 19
    variables: [size in 1..3, a in 2..7, r in 2..3, c in 1..5, n = size + 2, answer = a * r ^ (n - 1) + c * (r ^ (n - 1) - 1) / (r - 1)]
    features: *by_size
    task:
      seconds: 45
      observables:
      - parents: [term_to_term]
        question:
          type: number
          prompt: 'Term 1 is [[a]]. The rule is: multiply by [[r]], then add [[c]]. What is term [[n]]?'
          key: '[[answer]]'
          hint: 'Find term 2 first, and write each term down as you go.'
          solution: 'Term 2 is $[[a]] \times [[r]] + [[c]] = [[a * r + c]]$. Apply the rule again until you reach term [[n]].'

assessments:
- id: tutor
  name: Number sequences, with lessons (demo)
  tutoring: true
  targets:
  - {hypothesis: difference>=yes, max_tasks: 5}
  - {hypothesis: extend_arithmetic>=yes, max_tasks: 5}
  - {hypothesis: far_term>=yes, max_tasks: 5}
  - {hypothesis: linear_rule>=yes, max_tasks: 5}
  - {hypothesis: ratio>=yes, max_tasks: 5}
  - {hypothesis: extend_geometric>=yes, max_tasks: 5}
  - {hypothesis: growth>=yes, max_tasks: 5}
  - {hypothesis: kind>=yes, max_tasks: 5}
  - {hypothesis: add_two>=yes, max_tasks: 5}
  - {hypothesis: growing_steps>=yes, max_tasks: 5}
  - {hypothesis: term_to_term>=yes, max_tasks: 5}
  stop: {max_tasks: 60}
