# Inequalities
proficiencies:
- id: write_inequalities
  name: Write and read inequalities
  stage: 6
  part_of: algebra
  standard: 6.EE.B.8
  usually_requires: [write_expressions, negative_numbers]
  claims: {yes: 'Can write an inequality for words, a rule or a number line.'}
  lesson: |
    An **inequality** describes many numbers at once.

    | Write | Say |
    |---|---|
    | $x < 3$ | less than 3 |
    | $x > 3$ | more than 3 |
    | $x \le 3$ | 3 or less, at most 3 |
    | $x \ge 3$ | 3 or more, at least 3 |

    ```figure
    number line from 0 to 6
    open point 3
    ray 3 right
    ```

    This shows $x > 3$. The open circle means that 3 is left out. A filled dot would include it: $x \ge 3$.

- id: solve_inequalities
  name: Solve inequalities
  stage: 7
  part_of: algebra
  standard: 7.EE.B.4.b
  usually_requires: [two_step_equations, write_inequalities]
  claims: {yes: 'Can solve a two-step inequality, and use one to solve a problem.'}
  lesson: |
    Solve an inequality as you would an equation. Keep the inequality sign.

    $2x + 3 < 11$ gives $2x < 8$, so $x < 4$.

    If you multiply or divide by a **negative** number, turn that sign round. That is because $2 < 5$, but $-2 > -5$.

    $-3x < 12$ gives $x > -4$.

    Test a number from your answer. Here 0 works, as $-3 \times 0 < 12$.

task_models:
- id: write_inequalities_words
  name: An inequality from words
  template:
    count: 10
    variables:
    - a in 2..20
    - v from n | x | y
    - phrase, op, opposite, slip from greater than, >, <, >= | less than, <, >, <=
    task:
      observables:
      - parents: write_inequalities
        difficulty: easy
        question:
          type: expression
          prompt: |
            Write this as an inequality.

            $[[v]]$ is [[phrase]] [[a]].
          key: '[[v]] [[op]] [[a]]'
          hint: The wide end of the sign faces the greater number.
          solution: The sign for "is [[phrase]]" is $[[op]]$. So write $[[v]] [[op]] [[a]]$.
    misconceptions:
    - name: points the inequality sign the wrong way
      answer: '[[v]] [[opposite]] [[a]]'
      feedback: The wide end of the sign faces the greater number.
    - name: includes a boundary that is left out
      answer: '[[v]] [[slip]] [[a]]'
      feedback: '[[a]] is not [[phrase]] itself, so leave out "or equal to".'

- id: write_inequalities_line
  name: An inequality from a number line
  template:
    count: 10
    variables:
    - a in -4..4
    - closed, way, op, opposite, slip from 0, right, >, <, >= | 0, left, <, >, <= | 1, right, ≥, <=, > | 1, left, ≤, >=, <
    task:
      observables:
      - parents: write_inequalities
        difficulty: medium
        question:
          type: expression
          prompt: |
            Write the inequality that this number line shows. Use the letter $x$.

            ```figure
            number line from [[a - 3 - a % 2]] to [[a + 4 - a % 2]]
            [[if(closed, "point", "open point")]] [[a]]
            ray [[a]] [[way]]
            ```
          key: x [[op]] [[a]]
          hint: Which way does the arrow go? Is the circle open or filled?
          solution: |
            The arrow goes [[way]], to numbers [[if(way = "right", "greater", "less")]] than $[[a]]$.

            The circle is [[if(closed, "filled", "open")]], so $[[a]]$ is [[if(closed, "included", "left out")]].

            $x [[op]] [[a]]$
    misconceptions:
    - name: points the inequality sign the wrong way
      answer: x [[opposite]] [[a]]
      feedback: |
        Numbers to the [[way]] are [[if(way = "right", "greater", "smaller")]]. The wide end of the sign faces the greater number.
    - name: includes a boundary that is left out
      answer: x [[slip]] [[a]]
      feedback: An open circle means that $[[a]]$ is left out.
      when: not closed
    - name: leaves out a boundary that is included
      answer: x [[slip]] [[a]]
      feedback: A filled dot means that $[[a]]$ is included. Use ≤ or ≥.
      when: closed

- id: write_inequalities_rule
  name: An inequality from a rule
  template:
    count: 10
    variables:
    - mass in 8, 10, 20, 23
    - height in 110..140 step 10
    - length in 45, 60, 90
    - warmth in 16, 18, 20
    - kind, rule, what from 1, A bag may weigh at most [[mass]] kg, mass in kg | 2, You must be at least [[height]] cm tall for this ride, height in cm | 3, A parcel must be no more than [[length]] cm long, length in cm | 4, A room must be no colder than [[warmth]] °C, temperature in °C
    - a = item(list(mass, height, length, warmth), kind)
    - op = if(kind % 2, "≤", "≥")
    - opposite = if(kind % 2, "≥", "≤")
    - slip = if(kind % 2, "<", ">")
    - means = if(kind % 2, "less", "more")
    task:
      observables:
      - parents: write_inequalities
        difficulty: hard
        question:
          type: expression
          prompt: |
            [[rule]].

            Write this rule as an inequality. Use $x$ for the [[what]], and leave out the unit.
          key: x [[op]] [[a]]
          also_right: ['[[if(kind % 2, "0 < ", "")]]x [[op]] [[a]]', '[[if(kind % 2, "0 ≤ ", "")]]x [[op]] [[a]]']
          hint: Is exactly [[a]] allowed? Is a little more allowed, or a little less?
          solution: |
            Exactly [[a]] is allowed, and so is [[means]] than [[a]].

            $x [[op]] [[a]]$
    misconceptions:
    - name: points the inequality sign the wrong way
      answer: x [[opposite]] [[a]]
      feedback: Try a number. The rule allows [[a]] or [[means]].
    - name: leaves out a boundary that is included
      answer: x [[slip]] [[a]]
      feedback: Exactly [[a]] is allowed too. Use ≤ or ≥.

- id: solve_inequalities_steps
  name: Solve an inequality in two steps
  template:
    count: 10
    variables:
    - op, opposite from <, > | >, < | ≤, ≥ | ≥, ≤
    - a in 2..6
    - x in 2..9
    - b in 1..12
    - c = a*x + b
    conditions: [2*b % a = 0]
    task:
      observables:
      - parents: solve_inequalities
        difficulty: easy
        question:
          type: expression
          prompt: Solve $[[a]]x + [[b]] [[op]] [[c]]$. Give an inequality.
          key: x [[op]] [[x]]
          form: solved
          hint: Use the same steps as for an equation. Keep the inequality sign.
          solution: |
            Subtract [[b]] to get $[[a]]x [[op]] [[a*x]]$.

            Divide by [[a]] to get $x [[op]] [[x]]$.
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: x [[op]] [[(c + b)/a]]
      feedback: To undo adding [[b]], subtract [[b]].
    - name: turns the inequality sign without need
      answer: x [[opposite]] [[x]]
      feedback: The sign turns only if you multiply or divide by a negative number.
    - name: stops before the last step
      answer: x [[op]] [[a*x]]
      feedback: That is true of $[[a]]x$. Now divide by [[a]].

- id: solve_inequalities_budget
  name: The most that a budget allows
  template:
    count: 10
    variables:
    - first, item, items from a bag, book, books | a pot, plant, plants | a ticket to the fair, ride, rides | a bat, ball, balls
    - a in 3..8
    - b in 6..15
    - c in 20..80 step 5
    - x = floor((c - b)/a)
    conditions: [x >= 3, x < 12, (c - b) % a > 0]
    task:
      observables:
      - parents: solve_inequalities
        difficulty: medium
        question:
          type: number
          prompt: |
            You have €[[c]]. You buy [[first]] for €[[b]]. Each [[item]] costs €[[a]].

            What is the greatest number of [[items]] that you can also buy?
          key: '[[x]]'
          form: whole_number
          hint: For $n$ [[items]], the total cost must be at most €[[c]]. Write that as an inequality.
          solution: |
            For $n$ [[items]]: $[[a]]n + [[b]] \le [[c]]$

            Subtract [[b]] to get $[[a]]n \le [[c - b]]$.

            Divide by [[a]] to get $n \le [[(c - b)/a : mixed_tex]]$.

            You can only buy whole [[items]], so the most is [[x]].
    misconceptions:
    - name: rounds up past the limit
      answer: '[[x + 1]]'
      feedback: With [[x + 1]] [[items]] you would spend €[[a*(x + 1) + b]] in all. That is too much.
    - name: leaves out the fixed amount
      answer: '[[floor(c/a)]]'
      feedback: First take off the €[[b]] that you spend on [[first]].

- id: solve_inequalities_negative
  name: An inequality with a negative term
  template:
    count: 10
    variables:
    - op, opposite from <, > | >, < | ≤, ≥ | ≥, ≤
    - a in 2..6
    - x in -6, -5, -4, -3, -2, 2, 3, 4, 5, 6
    - b in 2..15
    - c = b - a*x
    task:
      observables:
      - parents: solve_inequalities
        difficulty: hard
        question:
          type: expression
          prompt: Solve $[[b]] - [[a]]x [[op]] [[c]]$. Give an inequality.
          key: x [[opposite]] [[x]]
          form: solved
          hint: What happens to the inequality sign when you divide by a negative number?
          solution: |
            Subtract [[b]] to get $-[[a]]x [[op]] [[c - b]]$.

            Divide by $-[[a]]$ and turn the sign round, to get $x [[opposite]] [[x]]$.
    misconceptions:
    - name: keeps the sign when dividing by a negative
      answer: x [[op]] [[x]]
      feedback: You divided by $-[[a]]$, so the inequality sign must turn round.
    - name: ignores a minus sign
      answer: x [[op]] [[-x]]
      feedback: The term is $-[[a]]x$. Divide by $-[[a]]$, and turn the sign round.
