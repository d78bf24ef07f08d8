# Equations
proficiencies:
- id: one_step_equations
  name: Solve one-step equations
  stage: 6
  part_of: algebra
  standard: 6.EE.B.7
  usually_requires: [substitute]
  claims: {yes: Can solve an equation by undoing one operation.}
  lesson: |
    An equation says that two things are equal. To **solve** it, find the number that makes it true.

    ```figure
    bar model
    bar 8 as x, 5
    total 13
    ```

    $x + 5 = 13$. Subtract 5 from **both** sides, and $x = 8$. Check: $8 + 5 = 13$.

    Adding and subtracting undo each other. So do multiplying and dividing.

    For $4x = 28$, divide both sides by 4, and $x = 7$.

- id: two_step_equations
  name: Solve two-step equations
  stage: 7
  part_of: algebra
  standard: 7.EE.B.4.a
  usually_requires: [one_step_equations, multiply_divide_integers]
  claims: {yes: Can solve an equation by undoing two operations in turn.}
  lesson: |
    Undo the steps in reverse order. Do the same to both sides.

    ```figure
    bar model
    bar 5 as x, 5 as x, 5 as x, 4
    total 19
    ```

    Solve $3x + 4 = 19$.

    Subtract 4 to get $3x = 15$.

    Divide by 3 to get $x = 5$.

    Check: $3 \times 5 + 4 = 19$

- id: equation_problems
  name: Solve problems with equations
  stage: 7
  part_of: algebra
  standard: 7.EE.B.4.a
  usually_requires: [two_step_equations, write_expressions]
  claims: {yes: 'Can write an equation for a story, and solve it.'}
  lesson: |
    Choose a letter for what you do not know. Write the story as an equation. Then solve it.

    *A taxi costs €4, plus €2 for each km. A trip costs €18. How long is it?*

    Call the distance $x$ km. Then $2x + 4 = 18$.

    Subtract 4 to get $2x = 14$.

    Divide by 2 to get $x = 7$.

    The trip is 7 km long. Check it in the story: $4 + 2 \times 7 = 18$.

- id: equations_both_sides
  name: Solve with letters on both sides
  stage: 8
  part_of: algebra
  standard: 8.EE.C.7.b
  usually_requires: [two_step_equations, simplify_with_negatives]
  claims: {yes: Can solve an equation that has the unknown on both sides.}
  lesson: |
    First get all the $x$ terms on one side. Do the same to both sides.

    Solve $5x + 2 = 3x + 10$.

    Subtract $3x$ to get $2x + 2 = 10$.

    Subtract 2 to get $2x = 8$.

    Divide by 2 to get $x = 4$.

    Check: both sides come to 22.

    To remove a negative term such as $-3x$, **add** $3x$ to both sides.

- id: equations_with_brackets
  name: Solve equations with brackets
  stage: 8
  part_of: algebra
  standard: 8.EE.C.7.b
  usually_requires: [equations_both_sides, expand_brackets]
  claims: {yes: Can solve an equation by expanding its brackets and collecting like terms.}
  lesson: |
    Expand the brackets first. Then solve as usual.

    Solve $5(x - 1) = 2(x + 5)$.

    Expand: $5x - 5 = 2x + 10$

    Subtract $2x$ to get $3x - 5 = 10$.

    Add 5 to get $3x = 15$.

    Divide by 3 to get $x = 5$.

    A minus sign before a bracket changes every sign inside it: $-2(x - 3) = -2x + 6$.

task_models:
- id: one_step_equations_add
  name: Undo adding or subtracting
  template:
    count: 10
    variables:
    - way in 1, -1
    - v from n | x | y
    - a in 4..19
    - low in a + 1..35
    - x = if(way > 0, low, low + a)
    - b = x + way*a
    task:
      observables:
      - parents: one_step_equations
        difficulty: easy
        question:
          type: number
          prompt: 'Solve $[[v]] [[way*a : signed]] = [[b]]$.'
          key: '[[x]]'
          form: whole_number
          hint: What undoes [[if(way > 0, "adding", "subtracting")]] [[a]]? Do that to both sides.
          solution: |
            [[if(way > 0, "Subtract", "Add")]] [[a]] [[if(way > 0, "from", "to")]] both sides.

            $[[v]] = [[b]] [[-way*a : signed]] = [[x]]$

            Check: $[[x]] [[way*a : signed]] = [[b]]$
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: '[[b + way*a]]'
      feedback: 'Do the opposite of what the equation does: [[if(way > 0, "subtract", "add")]] [[a]].'

- id: one_step_equations_multiply
  name: Undo multiplying
  template:
    count: 10
    variables: [v from n | x | y, a in 3..9, x in 4..12]
    conditions: ['a != x']
    task:
      observables:
      - parents: one_step_equations
        difficulty: medium
        question:
          type: number
          prompt: Solve $[[a]][[v]] = [[a*x]]$.
          key: '[[x]]'
          form: whole_number
          hint: $[[a]][[v]]$ means [[a]] times $[[v]]$. What undoes multiplying?
          solution: |
            Divide both sides by [[a]].

            $[[v]] = [[a*x]] \div [[a]] = [[x]]$

            Check: $[[a]] \times [[x]] = [[a*x]]$
    misconceptions:
    - name: subtracts instead of dividing
      answer: '[[a*x - a]]'
      feedback: $[[a]][[v]]$ means [[a]] times $[[v]]$, so divide by [[a]].
    - name: repeats the operation instead of undoing it
      answer: '[[a*a*x]]'
      feedback: To undo multiplying by [[a]], divide by [[a]].

- id: one_step_equations_divide
  name: Undo dividing, in a story
  template:
    count: 10
    variables:
    - a in 4, 5, 8
    - b in 1.2, 1.6, 2.4, 3.2, 4.8
    - 'story; unit from A rope is $x$ metres long. It is cut into [[a]] equal pieces of [[b : decimal]] m; m | A sack holds $x$ kg of rice. It fills [[a]] bags with [[b : decimal]] kg each; kg | A relay race is $x$ km long. Each of [[a]] runners runs [[b : decimal]] km; km'
    task:
      observables:
      - parents: one_step_equations
        difficulty: hard
        question:
          type: number
          prompt: |
            [[story]].

            Solve $\frac{x}{[[a]]} = [[b : decimal]]$.
          key: '[[a*b : decimal]] [[unit]]'
          form: decimal
          hint: The fraction line means divide. What undoes dividing?
          solution: |
            Multiply both sides by [[a]].

            $x = [[b : decimal]] \times [[a]] = [[a*b : decimal]]$
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: '[[b/a : decimal]]'
      feedback: The whole must be more than one part. To undo dividing by [[a]], multiply by [[a]].
    - name: adds instead of multiplying
      answer: '[[a + b : decimal]]'
      feedback: $x$ is divided by [[a]], so multiply by [[a]].

- id: two_step_equations_bar
  name: Two steps, with a bar model
  template:
    count: 10
    variables: [a in 2..5, x in 3..9, b in 3..12, c = a*x + b]
    conditions: [b != x, 2*b % a = 0]
    task:
      observables:
      - parents: two_step_equations
        difficulty: easy
        question:
          type: number
          prompt: |
            Solve $[[a]]x + [[b]] = [[c]]$.

            ```figure
            bar model
            bar [[join(sequence(x, 0, a), " as x, ")]] as x, [[b]]
            total [[c]]
            ```
          key: '[[x]]'
          form: whole_number
          hint: Take the [[b]] away from the total first. What is left?
          solution: |
            Subtract [[b]] from both sides to get $[[a]]x = [[a*x]]$.

            Divide both sides by [[a]] to get $x = [[x]]$.

            Check: $[[a]] \times [[x]] + [[b]] = [[c]]$
    misconceptions:
    - name: stops before the last step
      answer: '[[a*x]]'
      feedback: That is $[[a]]x$. Now divide by [[a]].
    - name: repeats the operation instead of undoing it
      answer: '[[(c + b)/a]]'
      feedback: To undo adding [[b]], subtract [[b]].
    - name: divides only one term
      answer: '[[c/a - b]]'
      feedback: If you divide first, you must divide the [[b]] too. It is easier to subtract first.
      when: c % a = 0 and c/a > b

- id: two_step_equations_divide
  name: Two steps, with a division
  template:
    count: 10
    variables: [v from n | x | y, a in 2..6, b in 2..7, c in b + 1..10]
    task:
      observables:
      - parents: two_step_equations
        difficulty: medium
        question:
          type: number
          prompt: Solve $\frac{[[v]]}{[[a]]} - [[b]] = [[c]]$.
          key: '[[a*(b + c)]]'
          form: whole_number
          hint: Which step was done to $[[v]]$ last? Undo that one first.
          solution: |
            Add [[b]] to both sides to get $\frac{[[v]]}{[[a]]} = [[b + c]]$.

            Multiply both sides by [[a]] to get $[[v]] = [[a*(b + c)]]$.

            Check: $[[a*(b + c)]] \div [[a]] - [[b]] = [[c]]$
    misconceptions:
    - name: undoes the steps in the wrong order
      answer: '[[a*c + b]]'
      feedback: Add [[b]] first. Then multiply by [[a]].
    - name: repeats the operation instead of undoing it
      answer: '[[a*(c - b)]]'
      feedback: To undo subtracting [[b]], add [[b]].
    - name: stops before the last step
      answer: '[[b + c]]'
      feedback: That is $\frac{[[v]]}{[[a]]}$. Now multiply by [[a]].

- id: two_step_equations_negative
  name: Two steps, with a negative term
  template:
    count: 10
    variables: [a in 2..6, 'x in -7, -6, -5, -4, -3, -2, 3, 4, 5, 6, 7, 8', b in 3..20, c = b - a*x]
    conditions: [c != 0, a != b]
    task:
      observables:
      - parents: two_step_equations
        difficulty: hard
        question:
          type: number
          prompt: Solve $[[b]] - [[a]]x = [[c]]$.
          key: '[[x]]'
          hint: Subtract [[b]] from both sides. The minus sign stays with $[[a]]x$.
          solution: |
            Subtract [[b]] from both sides to get $-[[a]]x = [[c - b]]$.

            Divide both sides by $-[[a]]$ to get $x = [[x]]$.

            Check: $[[b]] - [[a]] \times [[x]] = [[c]]$
    misconceptions:
    - name: ignores a minus sign
      answer: '[[-x]]'
      feedback: The term is $-[[a]]x$, so divide by $-[[a]]$, not by [[a]].
    - name: repeats the operation instead of undoing it
      answer: '[[-(c + b)/a]]'
      feedback: The [[b]] is positive. To remove it, subtract [[b]] from both sides.
      when: (c + b) % a = 0
    - name: stops before the last step
      answer: '[[c - b]]'
      feedback: That is $-[[a]]x$. Now divide by $-[[a]]$.

- id: equation_problems_think
  name: Think of a number
  template:
    count: 10
    variables: [a in 2..6, x in 4..12, b in 2..12, c = a*x - b]
    conditions: [c > b, 2*b % a = 0]
    task:
      observables:
      - parents: equation_problems
        difficulty: easy
        question:
          type: number
          prompt: |
            I think of a number. I multiply it by [[a]], then subtract [[b]]. I get [[c]].

            What is my number?
          key: '[[x]]'
          form: whole_number
          hint: Call the number $n$, and write an equation. Undo the last step first.
          solution: |
            Call the number $n$. Then $[[a]]n - [[b]] = [[c]]$.

            Add [[b]] to get $[[a]]n = [[a*x]]$.

            Divide by [[a]] to get $n = [[x]]$.
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: '[[(c - b)/a]]'
      feedback: To undo subtracting [[b]], add [[b]].
    - name: undoes the steps in the wrong order
      answer: '[[c/a + b : decimal]]'
      feedback: Undo the last step first. Add [[b]], then divide by [[a]].
    - name: works forwards from the result
      answer: '[[a*c - b]]'
      feedback: '[[c]] is the result, not the starting number. Work backwards from it.'

- id: equation_problems_hire
  name: A fixed charge and a rate
  template:
    count: 10
    variables:
    - what, each, many from Hiring a bike, hour, hours | Hiring a boat, hour, hours | Hiring a tent, day, days | A swimming course, lesson, lessons
    - a in 3..9
    - b in 4..20
    - x in 3..9
    - c = a*x + b
    conditions: [a != b]
    task:
      observables:
      - parents: equation_problems
        difficulty: medium
        question:
          type: number
          prompt: |
            [[what]] costs €[[b]], plus €[[a]] for each [[each]]. The bill is €[[c]].

            How many [[many]] is that for?
          key: '[[x]]'
          form: whole_number
          hint: Call the number of [[many]] $n$. Which amount is paid only once?
          solution: |
            For $n$ [[many]]: $[[a]]n + [[b]] = [[c]]$

            Subtract [[b]] to get $[[a]]n = [[a*x]]$.

            Divide by [[a]] to get $n = [[x]]$.

            It is for [[x]] [[many]].
    misconceptions:
    - name: leaves out the fixed amount
      answer: '[[floor(c/a)]]'
      feedback: €[[b]] of the bill is not for the [[many]]. Take it off first.
    - name: repeats the operation instead of undoing it
      answer: '[[(c + b)/a]]'
      feedback: The €[[b]] is already in the bill, so subtract it.
      when: 2*b % a = 0
    - name: stops before the last step
      answer: '[[a*x]]'
      feedback: That is what the [[many]] cost, in euros. Now divide by [[a]].

- id: equation_problems_match
  name: Choose the equation for a story
  template:
    count: 10
    variables:
    - people, item, extra from friends, ticket, drink | children, meal, juice | players, shirt, badge
    - a in 3..6
    - b in 2..4
    - x in 5..12
    - c = a*(x + b)
    conditions: [a != b]
    task:
      observables:
      - parents: equation_problems
        difficulty: medium
        question:
          type: choice
          prompt: |
            [[a : capital]] [[people]] each buy a [[item]] for $x$ euros and a [[extra]] for €[[b]]. They spend €[[c]] in all.

            Which equation shows this?
          key: $[[a]](x + [[b]]) = [[c]]$
          hint: What does one person spend?
          solution: |
            One person spends $x + [[b]]$ euros. [[a : capital]] people spend [[a]] times as much.

            $[[a]](x + [[b]]) = [[c]]$
    misconceptions:
    - name: leaves out the brackets
      answer: $[[a]]x + [[b]] = [[c]]$
      feedback: That counts only one [[extra]]. Each person buys one.
    - name: adds instead of multiplying
      answer: $x + [[a]] + [[b]] = [[c]]$
      feedback: '[[a]] is the number of people, not a price. Multiply by it.'
    - name: multiplies the wrong term
      answer: $x + [[a]] \times [[b]] = [[c]]$
      feedback: That counts only one [[item]]. Each person buys one.

- id: equation_problems_perimeter
  name: The width of a rectangle from its perimeter
  template:
    count: 10
    variables: [x in 3..14, b in 2..8 step 2, total = 4*x + 2*b]
    conditions: ['x != b']
    task:
      observables:
      - parents: equation_problems
        difficulty: hard
        question:
          type: number
          prompt: |
            A rectangle is [[b]] cm longer than it is wide. Its perimeter is [[total]] cm.

            How wide is it?
          key: '[[x]] cm'
          form: whole_number
          hint: Call the width $x$. Write the length with $x$ too, then add all four sides.
          solution: |
            ```figure
            rectangle
            width [[x + b]] as x + [[b]]
            height [[x]] as x
            ```

            Add the four sides to get $4x + [[2*b]] = [[total]]$.

            Subtract [[2*b]] to get $4x = [[4*x]]$.

            Divide by 4 to get $x = [[x]]$.

            It is [[x]] cm wide.
    misconceptions:
    - name: uses only two sides for the perimeter
      answer: '[[(total - b)/2]]'
      feedback: The perimeter has two lengths and two widths.
    - name: answers for the other quantity
      answer: '[[x + b]]'
      feedback: That is the length. The question asks for the width.
    - name: multiplies only the first term in the bracket
      answer: '[[(total - b)/4 : decimal]]'
      feedback: Both long sides have the extra [[b]] cm, so take off [[2*b]] cm.

- id: equations_both_sides_positive
  name: Letters on both sides, all positive
  template:
    count: 10
    variables: [c in 1..5, gap in 2..4, a = c + gap, x in 2..9, b in 1..9, d = gap*x + b]
    conditions: [2*b % gap = 0]
    task:
      observables:
      - parents: equations_both_sides
        difficulty: easy
        question:
          type: number
          prompt: Solve $[[a]]x + [[b]] = [[c]]x + [[d]]$.
          key: '[[x]]'
          hint: Subtract $[[c]]x$ from both sides first.
          solution: |
            Subtract $[[c]]x$ to get $[[gap]]x + [[b]] = [[d]]$.

            Subtract [[b]] to get $[[gap]]x = [[gap*x]]$.

            Divide by [[gap]] to get $x = [[x]]$.

            Check: both sides come to [[a*x + b]].
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: '[[(d + b)/gap]]'
      feedback: To remove the [[b]], subtract it from both sides.
    - name: moves a letter term without changing its sign
      answer: '[[(d - b)/(a + c) : number]]'
      feedback: Subtract $[[c]]x$ from both sides. That leaves $[[gap]]x$, not $[[a + c]]x$.
    - name: stops before the last step
      answer: '[[gap*x]]'
      feedback: That is $[[gap]]x$. Now divide by [[gap]].

- id: equations_both_sides_saving
  name: When two savers have the same
  template:
    count: 10
    variables:
    - one, two from Lina, Tomas | Yusuf, Mei | Nia, Arjun | Mateo, Hana
    - c in 2..6
    - gap in 2..5
    - a = c + gap
    - x in 3..9
    - b in 5..20 step 5
    - d = gap*x + b
    conditions: [2*b % gap = 0]
    task:
      observables:
      - parents: equations_both_sides
        difficulty: medium
        question:
          type: number
          prompt: |
            [[one]] has €[[b]] and saves €[[a]] each week. [[two]] has €[[d]] and saves €[[c]] each week.

            After how many weeks will they have the same amount?
          key: '[[x]]'
          form: whole_number
          hint: Write what each has after $n$ weeks. Make the two equal.
          solution: |
            After $n$ weeks: $[[a]]n + [[b]] = [[c]]n + [[d]]$

            Subtract $[[c]]n$ and [[b]] to get $[[gap]]n = [[gap*x]]$.

            Divide by [[gap]] to get $n = [[x]]$.

            After [[x]] weeks, each has €[[a*x + b]].
    misconceptions:
    - name: stops before the last step
      answer: '[[gap*x]]'
      feedback: That is the gap at the start, in euros. It closes by €[[gap]] each week.
    - name: repeats the operation instead of undoing it
      answer: '[[(d + b)/gap]]'
      feedback: Subtract the starting amounts to find the gap between them.
    - name: answers for the other quantity
      answer: '[[a*x + b]]'
      feedback: That is how much each will have. The question asks for the number of weeks.

- id: equations_both_sides_negative
  name: Letters on both sides, with negatives
  template:
    count: 10
    variables: [c in 1..4, a in c + 1..6, x in -6..-2, d in 1..12, b = d - (a + c)*x]
    conditions: [b <= 45]
    task:
      observables:
      - parents: equations_both_sides
        difficulty: hard
        question:
          type: number
          prompt: Solve $[[d]] - [[c]]x = [[a]]x + [[b]]$.
          key: '[[x]]'
          hint: Add $[[c]]x$ to both sides first.
          solution: |
            Add $[[c]]x$ to get $[[d]] = [[a + c]]x + [[b]]$.

            Subtract [[b]] to get $[[d - b]] = [[a + c]]x$.

            Divide by [[a + c]] to get $x = [[x]]$.

            Check: both sides come to $[[a*x + b]]$.
    misconceptions:
    - name: moves a letter term without changing its sign
      answer: '[[(d - b)/(a - c) : number]]'
      feedback: To remove $-[[c]]x$, add $[[c]]x$ to both sides. That makes $[[a + c]]x$.
    - name: subtracts the smaller from the larger
      answer: '[[-x]]'
      feedback: $[[d]] - [[b]]$ is negative, so $x$ is negative too.
    - name: repeats the operation instead of undoing it
      answer: '[[(d + b)/(a + c)]]'
      feedback: To remove the [[b]], subtract it from both sides.
      when: (d + b) % (a + c) = 0

- id: equations_with_brackets_one
  name: An equation with one bracket
  template:
    count: 10
    variables: [a in 2..6, b in 2..8, x in b + 2..15, c = a*(x - b)]
    conditions: [a != b, a != 3 and a != 6 or b % 3 = 0]
    task:
      observables:
      - parents: equations_with_brackets
        difficulty: easy
        question:
          type: number
          prompt: Solve $[[a]](x - [[b]]) = [[c]]$.
          key: '[[x]]'
          hint: Expand the bracket, or divide both sides by [[a]].
          solution: |
            Expand: $[[a]]x - [[a*b]] = [[c]]$

            Add [[a*b]] to get $[[a]]x = [[a*x]]$.

            Divide by [[a]] to get $x = [[x]]$.
    misconceptions:
    - name: multiplies only the first term in the bracket
      answer: '[[(c + b)/a : number]]'
      feedback: Multiply the [[b]] by [[a]] too. The left side is $[[a]]x - [[a*b]]$.
    - name: repeats the operation instead of undoing it
      answer: '[[x - 2*b]]'
      feedback: To undo subtracting, add.
    - name: stops before the last step
      answer: '[[x - b]]'
      feedback: That is $x - [[b]]$. Now add [[b]].

- id: equations_with_brackets_areas
  name: Two rectangles with the same area
  template:
    count: 10
    variables:
    - c in 2..6
    - a in c + 2..c + 3
    - k in 2..4
    - b in 1..k*(a - c)/gcd(a, c) - 1
    - x = k*c/gcd(a, c) + b
    - d = a*(x - b)/c - x
    conditions: [x + d <= 4*c, x <= 15]
    task:
      observables:
      - parents: equations_with_brackets
        difficulty: medium
        question:
          type: number
          prompt: |
            These two rectangles have the same area. They are not drawn to scale. Find $x$.

            ```figure
            rectangle
            width [[x - b]] as x − [[b]]
            height [[a]]
            ```

            ```figure
            rectangle
            width [[x + d]] as x + [[d]]
            height [[c]]
            ```
          key: '[[x]]'
          hint: Write each area with a bracket. Make the two equal.
          solution: |
            The areas are equal: $[[a]](x - [[b]]) = [[c]](x + [[d]])$

            Expand: $[[a]]x - [[a*b]] = [[c]]x + [[c*d]]$

            Subtract $[[c]]x$ and add [[a*b]] to get $[[a - c]]x = [[(a - c)*x]]$.

            Divide by [[a - c]] to get $x = [[x]]$.
    misconceptions:
    - name: multiplies only the first term in the bracket
      answer: '[[(d + b)/(a - c) : number]]'
      feedback: Multiply both terms of the length by the width. The first area is $[[a]]x - [[a*b]]$.
    - name: repeats the operation instead of undoing it
      answer: '[[(c*d - a*b)/(a - c) : number]]'
      feedback: To remove $-[[a*b]]$, add [[a*b]] to both sides.

- id: equations_with_brackets_subtract
  name: An equation that takes away a bracket
  template:
    count: 10
    variables:
    - c in 2..4
    - a in c + 2..7
    - b in 1..5
    - d in 1..5
    - x in -5, -4, -3, -2, 2, 3, 4, 5, 6
    - total = a*(x + b) - c*(x - d)
    conditions: [2*c*d % (a - c) = 0]
    task:
      observables:
      - parents: equations_with_brackets
        difficulty: hard
        question:
          type: number
          prompt: Solve $[[a]](x + [[b]]) - [[c]](x - [[d]]) = [[total]]$.
          key: '[[x]]'
          hint: Expand first. Multiply each term in the second bracket by $-[[c]]$.
          solution: |
            Expand: $[[a]]x + [[a*b]] - [[c]]x + [[c*d]] = [[total]]$

            Collect like terms: $[[a - c]]x + [[a*b + c*d]] = [[total]]$

            Subtract [[a*b + c*d]] to get $[[a - c]]x = [[(a - c)*x]]$.

            Divide by [[a - c]] to get $x = [[x]]$.
    misconceptions:
    - name: changes only the first sign in the bracket
      answer: '[[(total - a*b + c*d)/(a - c)]]'
      feedback: 'A negative times a negative is positive: $-[[c]] \times (-[[d]]) = [[c*d]]$.'
    - name: multiplies only the first term in the bracket
      answer: '[[(total - b + d)/(a - c) : number]]'
      feedback: Multiply both terms in each bracket by the number outside it.
