# Patterns and expressions
proficiencies:
- id: number_patterns
  name: Continue number patterns
  stage: 4
  part_of: algebra
  standard: 4.OA.C.5
  usually_requires: [subtract_whole, multiply_by_digit]
  claims: {yes: 'Can follow the rule of a number pattern, and find missing and later numbers.'}
  lesson: |
    A pattern follows a rule. Look at how each number changes to make the next.

    ```figure
    number line from 3 to 15 labels at 3, 7, 11, 15
    jump 3 to 7 as +4
    jump 7 to 11 as +4
    jump 11 to 15 as +4
    ```

    For 3, 7, 11, 15, the rule is **add 4**. The next number is $15 + 4 = 19$.

    The 10th number is **9** jumps after the first. It is $3 + 9 \times 4 = 39$.

    A rule can also subtract or multiply. For 2, 6, 18, 54, it is **multiply by 3**.

- id: write_expressions
  name: Write expressions with letters
  stage: 6
  part_of: algebra
  standard: 6.EE.A.2
  usually_requires: [order_of_operations]
  claims: {yes: Can turn words and short stories into expressions with letters.}
  lesson: |
    A letter can stand for a number.

    | Words | Expression |
    |---|---|
    | 3 more than $n$ | $n + 3$ |
    | 3 less than $n$ | $n - 3$ |
    | 3 times $n$ | $3n$ |
    | $n$ divided by 3 | $\frac{n}{3}$ |

    Pens cost €2 each and a bag costs €5. Then $n$ pens and a bag cost $2n + 5$ euros.

    Brackets show what to do first. "Add 5 to $n$, then double" is $2(n + 5)$.

- id: substitute
  name: Put numbers in place of letters
  stage: 6
  part_of: algebra
  standard: 6.EE.A.2
  usually_requires: [write_expressions, powers]
  claims: {yes: Can find the value of an expression or formula from the values of its letters.}
  lesson: |
    To **substitute**, put a number in place of a letter. A number next to a letter means multiply.

    When $x = 4$:

    $3x + 2 = 3 \times 4 + 2 = 14$

    Work out brackets first, then powers, then multiply or divide, then add or subtract.

    $5x^2 = 5 \times 4^2 = 5 \times 16 = 80$

task_models:
- id: number_patterns_next
  name: The next number in a pattern
  template:
    count: 10
    variables:
    - gap in 3..9
    - way in 1, -1
    - low in 11..40
    - first = if(way > 0, low, low + 4*gap)
    - last = first + 3*gap*way
    task:
      observables:
      - parents: number_patterns
        difficulty: easy
        question:
          type: number
          prompt: |
            What is the next number in this pattern?

            [[sequence(first, gap*way, 4)]], …
          key: '[[last + gap*way]]'
          form: whole_number
          hint: Do the numbers go up or down? By how much each time?
          solution: |
            The rule is **[[if(way > 0, "add", "subtract")]] [[gap]]**.

            $[[last]] [[gap*way : signed]] = [[last + gap*way]]$
    misconceptions:
    - name: gives the step instead of the number
      answer: '[[gap]]'
      feedback: That is the size of each jump. Now make one more jump from [[last]].
    - name: counts the starting number as a step
      answer: '[[last + (gap - 1)*way]]'
      feedback: You are one away. When you count from [[last]], do not count [[last]] itself.
    - name: adds when the pattern goes down
      answer: '[[last + gap]]'
      feedback: These numbers get smaller, so subtract.
      when: way < 0

- id: number_patterns_rule
  name: Follow a rule that multiplies
  template:
    count: 10
    variables:
    - times, place from 2, 4 | 2, 5 | 3, 4 | 4, 3 | 5, 3 | 10, 4
    - first in 2..7
    - last = first * times^(place - 1)
    task:
      observables:
      - parents: number_patterns
        difficulty: medium
        question:
          type: number
          prompt: |
            The first number in a pattern is [[first]]. The rule is **multiply by [[times]]**.

            What is the [[place : ordinal]] number?
          key: '[[last]]'
          form: whole_number
          hint: Write the numbers one at a time. Use the rule on each new number.
          solution: |
            Start at [[first]], and multiply by [[times]] each time.

            [[first * times^sequence(0, 1, place)]]

            The [[place : ordinal]] number is [[last]].
    misconceptions:
    - name: takes one step too many
      answer: '[[last * times]]'
      feedback: 'That is the [[place + 1 : ordinal]] number. Count [[first]] as the 1st.'
    - name: adds instead of multiplying
      answer: '[[first + times*(place - 1)]]'
      feedback: You added [[times]] each time. The rule says multiply.

- id: number_patterns_missing
  name: Missing numbers in a pattern
  template:
    count: 10
    variables: ['gap in 4, 6, 8, 12, 14, 20', first in 5..45]
    task:
      observables:
      - parents: number_patterns
        difficulty: medium
        question:
          type: number
          prompt: |
            The marks show a pattern that goes up in equal jumps. What number is A?

            ```figure
            number line from [[first]] to [[first + 3*gap]] step [[gap]] labels at [[first]], [[first + 3*gap]]
            point [[first + gap]] as A
            ```
          key: '[[first + gap]]'
          form: whole_number
          hint: How far is it from the first number to the last? How many jumps is that?
          solution: |
            From [[first]] to [[first + 3*gap]] is [[3*gap]]. That is 3 jumps.

            Each jump is $[[3*gap]] \div 3 = [[gap]]$.

            A is $[[first]] + [[gap]] = [[first + gap]]$.
    misconceptions:
    - name: gives the step instead of the number
      answer: '[[gap]]'
      feedback: That is the size of each jump. Now add it to [[first]].
    - name: counts the marks instead of the steps
      answer: '[[first + 3*gap/2]]'
      feedback: That is halfway. There are 2 marks between the ends, but 3 jumps.
    - name: counts each step of a scale as 1
      answer: '[[first + 1]]'
      feedback: Jumps of 1 would not reach [[first + 3*gap]]. Find the size of a jump first.

- id: number_patterns_far
  name: A later number in a growing pattern
  template:
    count: 10
    variables:
    - thing, things from Shape, sticks | Tower, blocks | Row, seats | Picture, dots
    - gap in 2..6
    - first in 3..9
    - place in 8, 9, 10, 12, 20
    conditions: [first != gap]
    task:
      observables:
      - parents: number_patterns
        difficulty: hard
        question:
          type: number
          prompt: |
            The pattern goes on in the same way. How many [[things]] are in [[thing]] [[place]]?

            | [[thing]] | 1 | 2 | 3 | 4 |
            |---|---|---|---|---|
            | [[things : capital]] | [[join(sequence(first, gap, 4), " | ")]] |
          key: '[[first + gap*(place - 1)]]'
          form: whole_number
          hint: How many [[things]] are added each time? How many times does that happen?
          solution: |
            Each step adds [[gap]] [[things]]. From [[thing]] 1 to [[thing]] [[place]] is [[place - 1]] steps.

            $[[place - 1]] \times [[gap]] = [[gap*(place - 1)]]$

            $[[first]] + [[gap*(place - 1)]] = [[first + gap*(place - 1)]]$ [[things]]
    misconceptions:
    - name: takes one step too many
      answer: '[[first + gap*place]]'
      feedback: From [[thing]] 1 to [[thing]] [[place]] there are only [[place - 1]] steps.
    - name: ignores where the pattern starts
      answer: '[[gap*place]]'
      feedback: That would work if the pattern started at [[gap]]. It starts at [[first]].
    - name: gives the next number instead of a later one
      answer: '[[first + 4*gap]]'
      feedback: That is [[thing]] 5. Keep going to [[thing]] [[place]].

- id: write_expressions_words
  name: One step, from words
  template:
    count: 10
    variables:
    - v from n | x | y
    - a in 2..12
    - kind, phrase, result, verb from 1, more than, [[v]] + [[a]], add [[a]] | 2, less than, [[v]] - [[a]], subtract [[a]] | 3, times, [[a]][[v]], multiply by [[a]]
    task:
      observables:
      - parents: write_expressions
        difficulty: easy
        question:
          type: expression
          prompt: Write an expression for the number that is **[[a]] [[phrase]]** $[[v]]$.
          key: '[[result]]'
          hint: Try it with a number first. How would you find [[a]] [[phrase]] 20?
          solution: Start with $[[v]]$ and [[verb]]. That gives $[[result]]$.
    misconceptions:
    - name: writes the subtraction backwards
      answer: '[[a]] - [[v]]'
      feedback: Start with $[[v]]$, then take [[a]] away from it.
      when: kind = 2
    - name: writes a product for a sum
      answer: '[[a]][[v]]'
      feedback: $[[a]][[v]]$ means [[a]] times $[[v]]$. Here you need to add.
      when: kind = 1
    - name: adds instead of multiplying
      answer: '[[v]] + [[a]]'
      feedback: That is [[a]] more than $[[v]]$. "Times" means multiply.
      when: kind = 3
    - name: writes a power for a product
      answer: '[[v]]^[[a]]'
      feedback: A power multiplies $[[v]]$ by itself. To multiply by [[a]], write the [[a]] in front.
      when: kind = 3

- id: write_expressions_cost
  name: An expression for a cost
  template:
    count: 10
    variables:
    - item, items, extra from book, books, Delivery | plant, plants, Delivery | ticket, tickets, Booking | game of bowling, games, Shoe hire | ride, rides, Entry to the fair
    - a in 3..9
    - b in 2..6
    conditions: [a != b]
    task:
      observables:
      - parents: write_expressions
        difficulty: medium
        question:
          type: expression
          prompt: |
            Each [[item]] costs €[[a]]. [[extra]] costs €[[b]], which you pay once.

            Write an expression for the total cost, in euros, with $n$ [[items]]. Leave out the € sign.
          key: '[[a]]n + [[b]]'
          hint: How would you find the total with 10 [[items]]? Do the same with $n$.
          solution: |
            The [[items]] cost $[[a]] \times n$, which is $[[a]]n$.

            Add [[b]] once. The total is $[[a]]n + [[b]]$.
    misconceptions:
    - name: swaps the rate and the fixed amount
      answer: '[[b]]n + [[a]]'
      feedback: You pay €[[a]] for each [[item]], so it is [[a]] that multiplies $n$.
    - name: counts the fixed amount every time
      answer: '[[a + b]]n'
      feedback: You pay the €[[b]] only once, so do not multiply it by $n$.
    - name: adds instead of multiplying
      answer: n + [[a + b]]
      feedback: Each of the $n$ [[items]] costs €[[a]], so multiply.

- id: write_expressions_order
  name: Two steps that need brackets
  template:
    count: 10
    variables:
    - v from n | x | y
    - a in 2..9
    - b in 2..9
    - verb, op from add, + | subtract, -
    - kind, then, result, bare from 1, multiply, [[b]]([[v]] [[op]] [[a]]), [[b]][[v]] [[op]] [[a]] | 2, divide, ([[v]] [[op]] [[a]])/[[b]], [[v]]/[[b]] [[op]] [[a]]
    conditions: [a != b]
    task:
      observables:
      - parents: write_expressions
        difficulty: hard
        question:
          type: expression
          prompt: |
            Start with $[[v]]$. First [[verb]] [[a]]. Then [[then]] the result by [[b]].

            Write this as an expression.
          key: '[[result]]'
          hint: Write the first step. How can you show that the second step is done to all of it?
          solution: |
            The first step gives $[[v]] [[op]] [[a]]$.

            Put it in brackets, to [[then]] all of it by [[b]]. That gives $[[result]]$.
    misconceptions:
    - name: leaves out the brackets
      answer: '[[v]] [[op]] [[a]][[if(kind = 1, "*", "/")]][[b]]'
      feedback: Without brackets, you [[then]] only the [[a]]. Put the first step in brackets.
    - name: does the steps in the wrong order
      answer: '[[bare]]'
      feedback: That says to [[then]] first. Use brackets to show that you [[verb]] first.

- id: substitute_one
  name: Substitute for one letter
  template:
    count: 10
    variables: [v from n | x | y, a in 2..9, x in 2..9, b in 1..9]
    task:
      observables:
      - parents: substitute
        difficulty: easy
        question:
          type: number
          prompt: Find the value of $[[a]][[v]] + [[b]]$ when $[[v]] = [[x]]$.
          key: '[[a*x + b]]'
          form: whole_number
          hint: A number next to a letter means multiply.
          solution: |
            Put [[x]] in place of $[[v]]$.

            $[[a]] \times [[x]] + [[b]] = [[a*x]] + [[b]] = [[a*x + b]]$
    misconceptions:
    - name: joins the digits instead of multiplying
      answer: '[[10*a + x + b]]'
      feedback: $[[a]][[v]]$ means $[[a]] \times [[x]]$, not [[10*a + x]].
    - name: adds instead of multiplying
      answer: '[[a + x + b]]'
      feedback: $[[a]][[v]]$ means [[a]] times $[[v]]$.
    - name: adds before multiplying
      answer: '[[a*(x + b)]]'
      feedback: Multiply first. Then add [[b]].

- id: substitute_formula
  name: Use a formula with two letters
  template:
    count: 10
    variables:
    - a in 3..6
    - b in 2..a - 1
    - x in 3..9
    - y in 2..9
    - what, xs, ys from score in a game, stars, coins | cost in euros, adults, children | mass of a load in kg, large boxes, small boxes
    conditions: [x != y]
    task:
      observables:
      - parents: substitute
        difficulty: medium
        question:
          type: number
          prompt: |
            The [[what]] is $[[a]]x + [[b]]y$, for $x$ [[xs]] and $y$ [[ys]].

            Find its value for [[y]] [[ys]] and [[x]] [[xs]].
          key: '[[a*x + b*y]]'
          form: whole_number
          hint: Which number is $x$, and which is $y$?
          solution: |
            Here $x = [[x]]$ and $y = [[y]]$.

            $[[a]] \times [[x]] + [[b]] \times [[y]]$

            $= [[a*x]] + [[b*y]] = [[a*x + b*y]]$
    misconceptions:
    - name: swaps the values of the letters
      answer: '[[a*y + b*x]]'
      feedback: $x$ is the number of [[xs]], so $x = [[x]]$.
    - name: joins the digits instead of multiplying
      answer: '[[10*a + x + 10*b + y]]'
      feedback: $[[a]]x$ means $[[a]] \times [[x]]$, not [[10*a + x]].
    - name: adds instead of multiplying
      answer: '[[a + x + b + y]]'
      feedback: A number next to a letter means multiply.

- id: substitute_square
  name: Substitute into a square
  template:
    count: 10
    variables: [a in 2..5, x in 3..6, b in 2..5, y in 2..6]
    conditions: [x != y, 2*a*x > b*y]
    task:
      observables:
      - parents: substitute
        difficulty: hard
        question:
          type: number
          prompt: Find the value of $[[a]]x^2 - [[b]]y$ when $x = [[x]]$ and $y = [[y]]$.
          key: '[[a*x^2 - b*y]]'
          form: whole_number
          hint: Work out the power before you multiply.
          solution: |
            Square first: $x^2 = [[x]] \times [[x]] = [[x^2]]$.

            $[[a]] \times [[x^2]] - [[b]] \times [[y]]$

            $= [[a*x^2]] - [[b*y]] = [[a*x^2 - b*y]]$
    misconceptions:
    - name: multiplies before working out the power
      answer: '[[(a*x)^2 - b*y]]'
      feedback: Only $x$ is squared. Square [[x]] first, then multiply by [[a]].
    - name: multiplies the base by the index
      answer: '[[2*a*x - b*y]]'
      feedback: $x^2$ means $x \times x$, not $x \times 2$.
    - name: works from left to right whatever the operations
      answer: '[[(a*x^2 - b)*y]]'
      feedback: Work out $[[b]] \times [[y]]$ before you subtract.
