# Functions and straight lines
proficiencies:
- id: functions
  name: Understand functions
  stage: 8
  part_of: algebra
  standard: 8.F.A.1
  usually_requires: [two_step_equations, coordinates]
  claims: {yes: 'Can recognise a function, and find its outputs and inputs.'}
  lesson: |
    A **function** is a rule that gives exactly **one** output for each input.

    For $y = 2x + 1$, the input is $x$ and the output is $y$. The input 3 gives $2 \times 3 + 1 = 7$.

    | Input $x$ | 0 | 1 | 2 | 3 |
    |---|---|---|---|---|
    | Output $y$ | 1 | 3 | 5 | 7 |

    Each pair, such as $(3, 7)$, is a point on its graph.

    Two inputs may share an output. But a rule with both $(3, 7)$ and $(3, 9)$ is not a function: one input has two outputs.

- id: slope
  name: Find the slope of a line
  stage: 8
  part_of: algebra
  standard: 8.F.B.4
  usually_requires: [proportion_graphs, four_quadrants]
  claims: {yes: 'Can find a slope, or rate of change, from a graph, a table or two points.'}
  lesson: |
    The **slope**, or **gradient**, is how much $y$ changes when $x$ goes up by 1.

    $\text{slope} = \dfrac{\text{change in } y}{\text{change in } x}$

    ```figure
    coordinates
    x from 0 to 6
    y from 0 to 6
    line (1, 1) (3, 5)
    segment (1, 1) (3, 1) (3, 5)
    point (1, 1) as A
    point (3, 5) as B
    ```

    From A to B is 2 across and 4 up. The slope is $4 \div 2 = 2$.

    A line that goes down from left to right has a negative slope.

- id: line_equations
  name: Find the equation of a line
  stage: 8
  part_of: algebra
  standard: 8.F.B.4
  usually_requires: [slope, functions]
  claims: {yes: 'Can write the equation of a straight line from its graph, a story or two points.'}
  lesson: |
    A straight line that is not vertical has an equation $y = mx + c$.

    $m$ is its slope. $c$ is its **$y$-intercept**, where it crosses the $y$-axis.

    ```figure
    coordinates
    x from -2 to 4
    y from -2 to 4
    line (0, -1) (1, 1)
    point (0, -1)
    point (1, 1)
    ```

    This line crosses at $-1$, and goes up 2 for each 1 across. It is $y = 2x - 1$.

    If you cannot see $c$, use a point. Slope 2 and the point $(3, 5)$ give $5 = 2 \times 3 + c$, so $c = -1$.

- id: simultaneous_equations
  name: Solve simultaneous equations
  stage: 8
  part_of: algebra
  standard: 8.EE.C.8
  usually_requires: [equations_both_sides, line_equations]
  claims: {yes: 'Can solve a pair of linear equations by graph, substitution or elimination.'}
  lesson: |
    The solution makes **both** equations true. On a graph, it is where the lines cross.

    **Substitute.** For $y = 2x$ and $x + y = 12$, put $2x$ in place of $y$. Then $3x = 12$, so $x = 4$ and $y = 8$.

    **Or eliminate** a letter, by adding or subtracting the equations.

    $3x + y = 17$

    $x + y = 7$

    Subtract: $2x = 10$, so $x = 5$. Then $5 + y = 7$, so $y = 2$.

    If no terms match, multiply one whole equation first.

task_models:
- id: functions_output
  name: Find the output
  template:
    count: 10
    variables: [a in 2..6, b in 1..9, x in -6..-2]
    conditions: [a != b]
    task:
      observables:
      - parents: functions
        difficulty: easy
        question:
          type: number
          prompt: |
            A function has the rule $y = [[a]]x + [[b]]$.

            Find the output $y$ when the input $x$ is $[[x]]$.
          key: '[[a*x + b]]'
          form: whole_number
          hint: Put the input in place of $x$. Multiply first.
          solution: |
            $y = [[a]] \times [[x]] + [[b]]$

            $y = [[a*x]] + [[b]] = [[a*x + b]]$
    misconceptions:
    - name: ignores a minus sign
      answer: '[[b - a*x]]'
      feedback: The input is negative, so $[[a]] \times [[x]]$ is negative too.
    - name: adds instead of multiplying
      answer: '[[a + x + b]]'
      feedback: $[[a]]x$ means [[a]] times $x$.
    - name: adds before multiplying
      answer: '[[a*(x + b)]]'
      feedback: Multiply first. Then add [[b]].

- id: functions_which
  name: Which is not a function?
  template:
    count: 10
    variables:
    - xs in 3 different draws of 1..6
    - ys in 3 different draws of 1..9
    - a = min(xs)
    - b = median(xs)
    - c = max(xs)
    - p = item(ys, 1)
    - q = item(ys, 2)
    - r = item(ys, 3)
    conditions: [q != median(ys)]
    task:
      observables:
      - parents: functions
        difficulty: medium
        question:
          type: choice
          prompt: Each pair is (input, output). Which list is **not** a function?
          key: ([[a]], [[q]]), ([[b]], [[p]]), ([[b]], [[r]])
          hint: A function gives exactly one output for each input.
          solution: In one list, the input [[b]] has two outputs, [[p]] and [[r]]. That list is not a function.
    misconceptions:
    - name: thinks that inputs cannot share an output
      answer: ([[a]], [[p]]), ([[b]], [[r]]), ([[c]], [[r]])
      feedback: Two inputs may share an output. Look for one input that has two outputs.
    - name: thinks that a function's output must change
      answer: ([[a]], [[q]]), ([[b]], [[q]]), ([[c]], [[q]])
      feedback: Each input here has just one output, [[q]]. So it is a function.
    - name: thinks that a function needs a pattern
      answer: ([[a]], [[p]]), ([[b]], [[q]]), ([[c]], [[r]])
      feedback: A function needs no pattern. Each input here has just one output.

- id: functions_graph
  name: Find the input from a graph
  template:
    count: 10
    variables:
    - m in -2, -1, -1/2, 1/2, 1, 2
    - c in -3..3
    - x in -4..4
    - y = m*x + c
    - run = denominator(m)
    conditions: [y % 1 = 0, abs(y) <= 4, x*y != 0, abs(x) != abs(y), c != 0, x != run]
    task:
      observables:
      - parents: functions
        difficulty: hard
        question:
          type: number
          prompt: |
            This is the graph of a function. Which input $x$ gives the output $y = [[y]]$?

            ```figure
            coordinates
            line (0, [[c]]) ([[run]], [[c + m*run]])
            ```
          key: '[[x]]'
          form: whole_number
          hint: Find $[[y]]$ on the $y$-axis. Go across to the line, then to the $x$-axis.
          solution: |
            ```figure
            coordinates
            line (0, [[c]]) ([[run]], [[c + m*run]])
            segment (0, [[y]]) ([[x]], [[y]]) ([[x]], 0)
            point ([[x]], [[y]])
            ```

            The line goes through $([[x]], [[y]])$, so the input is $[[x]]$.
    misconceptions:
    - name: swaps the input and the output
      answer: '[[m*y + c : decimal]]'
      feedback: That is the output when $x = [[y]]$. Start from $[[y]]$ on the $y$-axis instead.

- id: slope_graph
  name: The slope of a graph
  template:
    count: 10
    variables: ['m, run from 2, 3 | 2, 4 | 3, 2 | 4, 2', x in 1..7 - run, y in 1..9 - m*run]
    conditions: [y != m*x]
    task:
      observables:
      - parents: slope
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the slope (gradient) of this line.

            ```figure
            coordinates
            x from 0 to 8
            y from 0 to 10
            line ([[x]], [[y]]) ([[x + run]], [[y + m*run]])
            point ([[x]], [[y]]) as A
            point ([[x + run]], [[y + m*run]]) as B
            ```
          key: '[[m]]'
          hint: From A to B, count how far across and how far up.
          solution: |
            From A to B is [[run]] across and [[m*run]] up.

            The slope is $[[m*run]] \div [[run]] = [[m : tex]]$.
    misconceptions:
    - name: divides the change in x by the change in y
      answer: '[[1/m]]'
      feedback: Divide the distance up by the distance across.
    - name: gives the change in y alone
      answer: '[[m*run]]'
      feedback: That is how far up it goes in [[run]] steps across. Divide by [[run]].
    - name: divides y by x at one point
      answer: '[[(y + m*run)/(x + run)]]'
      feedback: This line misses the origin. Use the changes from A to B.

- id: slope_table
  name: A rate of change from a table
  template:
    count: 10
    variables:
    - story, time, times, what, unit from A tank fills, minute, Minutes, Water, litres | A plant grows, week, Weeks, Height, cm | Snow piles up, hour, Hours, Depth, cm
    - m in 2..6
    - run in 2..4
    - c in 3..15
    - xs = sequence(run, run, 3)
    conditions: [c % run = 0, 'm != run']
    task:
      observables:
      - parents: slope
        difficulty: medium
        question:
          type: number
          prompt: |
            [[story]] at a steady rate. Find the rate of change, in [[unit]] per [[time]].

            | [[times]] | [[join(xs, " | ")]] |
            |---|---|---|---|
            | [[what]] ([[unit]]) | [[join(m*xs + c, " | ")]] |
          key: '[[m]]'
          hint: Compare two columns. How much does each row change?
          solution: |
            The change is $[[2*m*run + c]] - [[m*run + c]] = [[m*run]]$ [[unit]] in [[run]] [[time]]s.

            $[[m*run]] \div [[run]] = [[m]]$ [[unit]] per [[time]]
    misconceptions:
    - name: gives the change in y alone
      answer: '[[m*run]]'
      feedback: That is the change in [[run]] [[time]]s. Find the change in one [[time]].
    - name: divides y by x at one point
      answer: '[[m + c/run]]'
      feedback: It did not start from 0. Use the change between two columns.
    - name: divides the change in x by the change in y
      answer: '[[1/m]]'
      feedback: Divide the change in [[unit]] by the change in [[time]]s.

- id: slope_points
  name: The slope through two points
  template:
    count: 10
    variables:
    - m in -3, -2, -1/2, -3/2, -2/3, 3/2, 3/4, 2
    - run in 2..6
    - x in -4..-1
    - y in 1..7
    - rise = m*run
    conditions: [rise % 1 = 0, rise >= -12, x + run > 0]
    task:
      observables:
      - parents: slope
        difficulty: hard
        question:
          type: number
          prompt: |
            A line goes through $([[x]], [[y]])$ and $([[x + run]], [[y + rise]])$. Find its slope (gradient).
          key: '[[m]]'
          hint: Find the change in $y$ and the change in $x$. Subtract in the same order both times.
          solution: |
            The change in $y$ is $[[y + rise]] - [[y]] = [[rise]]$.

            The change in $x$ is $[[x + run]] - [[x]] = [[run]]$.

            The slope is $[[rise]] \div [[run]] = [[m : tex]]$.
    misconceptions:
    - name: gives a falling line a positive slope
      answer: '[[-m]]'
      feedback: As $x$ goes up, $y$ goes down. So the slope is negative.
      when: m < 0
    - name: divides the change in x by the change in y
      answer: '[[1/m]]'
      feedback: Divide the change in $y$ by the change in $x$.
    - name: ignores a minus sign
      answer: '[[rise/(2*x + run)]]'
      feedback: From $[[x]]$ to [[x + run]] is [[run]] across. Subtracting a negative number adds.

- id: line_equations_given
  name: A line from its slope and intercept
  template:
    count: 10
    variables: [m in 2..7, 'c in -8, -6, -5, -4, -3, -2, 2, 3, 4, 5, 7, 9']
    task:
      observables:
      - parents: line_equations
        difficulty: easy
        question:
          type: expression
          prompt: |
            A line crosses the $y$-axis at $(0, [[c]])$. Its slope (gradient) is [[m]].

            Write its equation.
          key: 'y = [[m]]x [[c : signed]]'
          hint: Which number says how much $y$ changes each time $x$ goes up by 1?
          solution: |
            The slope, [[m]], multiplies $x$. The intercept, $[[c]]$, is added on.

            $y = [[m]]x [[c : signed]]$
    misconceptions:
    - name: swaps the slope and the intercept
      answer: y = [[c]]x + [[m]]
      feedback: The slope is the number that multiplies $x$.
    - name: gives the intercept the wrong sign
      answer: 'y = [[m]]x [[-c : signed]]'
      feedback: When $x = 0$, your equation must give $y = [[c]]$.

- id: line_equations_graph
  name: The equation of a graph
  template:
    count: 10
    variables:
    - m in -3, -2, -1, 2, 3
    - c in -3, -2, -1, 1, 2, 3
    - run = if(abs(c + 2*m) <= 4, 2, 1)
    conditions: [abs(c + m) <= 4]
    task:
      observables:
      - parents: line_equations
        difficulty: medium
        question:
          type: expression
          prompt: |
            Write the equation of this line.

            ```figure
            coordinates
            line (0, [[c]]) ([[run]], [[c + m*run]])
            point (0, [[c]])
            point ([[run]], [[c + m*run]])
            ```
          key: 'y = [[m]]x [[c : signed]]'
          hint: Where does it cross the $y$-axis? How far up or down does it go for each 1 across?
          solution: |
            It crosses the $y$-axis at $[[c]]$.

            It goes [[if(m > 0, "up", "down")]] [[abs(m)]] for each 1 across, so its slope is $[[m]]$.

            $y = [[m]]x [[c : signed]]$
    misconceptions:
    - name: swaps the slope and the intercept
      answer: 'y = [[c]]x [[m : signed]]'
      feedback: The slope is the number that multiplies $x$.
    - name: gives a falling line a positive slope
      answer: 'y = [[-m]]x [[c : signed]]'
      feedback: The line goes down from left to right, so its slope is negative.
      when: m < 0
    - name: divides the change in x by the change in y
      answer: 'y = x/[[m]] [[c : signed]]'
      feedback: For the slope, divide the distance up by the distance across.
      when: m > 0

- id: line_equations_story
  name: An equation for a steady fall
  template:
    count: 10
    variables:
    - m in 2..5
    - c in 20..40 step 5
    - story; what; times from A tank holds [[c]] litres. It loses [[m]] litres each minute; litres left; minutes | A candle is [[c]] cm tall. It burns down [[m]] cm each hour; height in cm; hours | A bus card has €[[c]] on it. Each trip costs €[[m]]; euros left; trips
    task:
      observables:
      - parents: line_equations
        difficulty: medium
        question:
          type: expression
          prompt: |
            [[story]].

            Write an equation for $y$, the [[what]] after $x$ [[times]].
          key: y = [[c]] - [[m]]x
          hint: What is $y$ at the start? How does it change each time $x$ goes up by 1?
          solution: |
            $y$ starts at [[c]], so that is the intercept. It goes down by [[m]] each time, so the slope is $-[[m]]$.

            $y = -[[m]]x + [[c]]$, or $y = [[c]] - [[m]]x$
    misconceptions:
    - name: gives a falling line a positive slope
      answer: y = [[m]]x + [[c]]
      feedback: That makes $y$ grow. Here it goes down, so the slope is negative.
    - name: writes the subtraction backwards
      answer: y = [[m]]x - [[c]]
      feedback: Start with [[c]], and take $[[m]]x$ away from it.
    - name: swaps the slope and the intercept
      answer: y = [[c]]x - [[m]]
      feedback: It is the [[m]] that happens again and again, so that multiplies $x$.

- id: line_equations_points
  name: A line through two points
  template:
    count: 10
    variables: ['m in -3, -2, 2, 3, 4, 5', c in -5..12, x in 1..4, run in 2..4, y = m*x + c]
    conditions: [c != 0, y > 0]
    task:
      observables:
      - parents: line_equations
        difficulty: hard
        question:
          type: expression
          prompt: |
            A line goes through $([[x]], [[y]])$ and $([[x + run]], [[y + m*run]])$.

            Write its equation.
          key: 'y = [[m]]x [[c : signed]]'
          hint: Find the slope $m$ first. Then put one point into $y = mx + c$ to find $c$.
          solution: |
            $y$ changes by $[[m*run]]$ as $x$ goes up by [[run]]. The slope is $[[m*run]] \div [[run]] = [[m]]$.

            Use the first point: $[[y]] = [[m]] \times [[x]] + c$, so $c = [[c]]$.

            $y = [[m]]x [[c : signed]]$
    misconceptions:
    - name: takes any point's y for the intercept
      answer: y = [[m]]x + [[y]]
      feedback: The slope is right. The intercept is $y$ when $x = 0$, not when $x = [[x]]$.
    - name: repeats the operation instead of undoing it
      answer: 'y = [[m]]x [[y + m*x : signed]]'
      feedback: |
        The slope is right. To solve $[[y]] = [[m*x]] + c$, [[if(m > 0, "subtract", "add")]] [[abs(m*x)]].

- id: simultaneous_equations_graph
  name: Solve from a graph
  template:
    count: 10
    variables:
    - x in -3, -2, -1, 2, 3
    - y in -3, -2, -1, 1, 2, 3, 4
    - m in 1, 2
    - n in -1, -2
    - c = y - m*x
    - d = y - n*x
    conditions: [abs(x) != abs(y), abs(c) <= 5, abs(d) <= 5, abs(c + m) <= 5, abs(d + n) <= 5]
    task:
      observables:
      - parents: simultaneous_equations
        difficulty: easy
        question:
          type: expression
          prompt: |
            The graph shows $y = [[m]]x [[c : signed]]$ and $y = [[n]]x [[d : signed]]$. Solve these simultaneous equations. Give your answer as $(x, y)$.

            ```figure
            coordinates
            line (0, [[c]]) (1, [[c + m]])
            line (0, [[d]]) (1, [[d + n]])
            ```
          key: ([[x]], [[y]])
          hint: Look for a point that is on both lines.
          solution: The lines cross at $([[x]], [[y]])$. So $x = [[x]]$ and $y = [[y]]$ make both equations true.
    misconceptions:
    - name: swaps x and y
      answer: ([[y]], [[x]])
      feedback: 'Give $x$ first: across, then up or down.'
    - name: reads the intercepts instead of the crossing
      answer: ([[c]], [[d]])
      feedback: Those numbers show where each line meets the $y$-axis. Find where the lines meet each other.

- id: simultaneous_equations_substitute
  name: Solve by substituting
  template:
    count: 10
    variables: [a in 2..5, 'b in 2, 3', x in 2..7, k in 1..5, y = x + k, total = a*x + b*y]
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: simultaneous_equations
        difficulty: medium
        question:
          type: expression
          prompt: |
            Solve these simultaneous equations. Give your answer as $(x, y)$.

            $y = x + [[k]]$ and $[[a]]x + [[b]]y = [[total]]$
          key: ([[x]], [[y]])
          hint: In the second equation, put $(x + [[k]])$ in place of $y$.
          solution: |
            Substitute: $[[a]]x + [[b]](x + [[k]]) = [[total]]$

            Expand and collect: $[[a + b]]x + [[b*k]] = [[total]]$

            So $[[a + b]]x = [[(a + b)*x]]$, and $x = [[x]]$.

            Then $y = [[x]] + [[k]] = [[y]]$. The solution is $([[x]], [[y]])$.
    misconceptions:
    - name: swaps x and y
      answer: ([[y]], [[x]])
      feedback: Give $x$ first. The first equation says that $y$ is the greater one.
    - name: multiplies only the first term in the bracket
      answer: '([[(total - k)/(a + b) : number]], [[(total - k)/(a + b) + k : number]])'
      feedback: $[[b]](x + [[k]])$ is $[[b]]x + [[b*k]]$. Multiply both terms by [[b]].

- id: simultaneous_equations_prices
  name: Two prices from two bills
  template:
    count: 10
    variables:
    - one, ones, other, others from pizza, pizzas, salad, salads | book, books, pen, pens | cake, cakes, drink, drinks | plant, plants, pot, pots
    - x in 4..9
    - y in 2..x - 1
    - a in 2..4
    - k in 2, 3
    - c in 2..a*k - 2
    - first = a*x + y
    - second = c*x + k*y
    conditions: [a != c, c <= 5]
    task:
      observables:
      - parents: simultaneous_equations
        difficulty: hard
        question:
          type: number
          prompt: |
            [[a]] [[ones]] and 1 [[other]] cost €[[first]].

            [[c]] [[ones]] and [[k]] [[others]] cost €[[second]].

            How much does one [[one]] cost?
          key: €[[x]]
          hint: Write two equations. Multiply the first, so that both have the same number of [[others]].
          solution: |
            A [[one]] costs $x$ euros, and a [[other]] costs $y$.

            $[[a]]x + y = [[first]]$ and $[[c]]x + [[k]]y = [[second]]$

            Multiply the first by [[k]] to get $[[a*k]]x + [[k]]y = [[k*first]]$.

            Subtract the second to get $[[a*k - c]]x = [[k*first - second]]$.

            So $x = [[x]]$. One [[one]] costs €[[x]].
    misconceptions:
    - name: answers for the other quantity
      answer: '[[y]]'
      feedback: That is the cost of one [[other]]. The question asks for one [[one]].
    - name: stops before the last step
      answer: '[[k*first - second]]'
      feedback: That is the cost of [[a*k - c]] [[ones]]. Now divide by [[a*k - c]].
