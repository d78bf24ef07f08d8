# Negative numbers: their order, their size, and calculating with them.
proficiencies:
- id: negative_numbers
  name: Read and order negative numbers
  stage: 6
  part_of: number
  standard: 6.NS.C.6.c
  usually_requires: [compare_whole]
  claims: {yes: Can read negative numbers on a number line and put them in order.}
  lesson: |
    Negative numbers are less than 0. They can show a temperature below zero, or a place below sea level.

    ```figure
    number line from -6 to 6 labels 2
    point -5 as -5
    point -1 as -1
    ```

    Numbers get greater as you go right.

    $-5$ is to the left of $-1$, so $-5 < -1$. A day at $-5$ °C is colder than a day at $-1$ °C.
- id: absolute_value
  name: Find absolute values
  stage: 6
  part_of: number
  standard: 6.NS.C.7.c
  usually_requires: [negative_numbers]
  claims: {yes: Can find a number's absolute value and use it as a distance from zero.}
  lesson: |
    The **absolute value** of a number is its distance from 0. It is written between two bars, and is never negative.

    ```figure
    number line from -5 to 5
    jump 0 to -4 as 4
    jump 0 to 4 as 4
    ```

    Both $-4$ and $4$ are 4 steps from 0.

    So $\left|-4\right| = 4$ and $\left|4\right| = 4$.
- id: add_subtract_integers
  name: Add and subtract negative numbers
  stage: 7
  part_of: number
  standard: 7.NS.A.1.d
  usually_requires: [negative_numbers, absolute_value]
  claims: {yes: Can add and subtract positive and negative whole numbers.}
  lesson: |
    Start at the first number. To add a positive number, go right. To add a negative number, go left.

    ```figure
    number line from -5 to 5
    jump 2 to -3 as add -5
    ```

    $2 + (-5) = -3$

    Subtracting a number is the same as adding its opposite.

    $-1 - 3 = -1 + (-3) = -4$
    $2 - (-5) = 2 + 5 = 7$
- id: multiply_divide_integers
  name: Multiply and divide negative numbers
  stage: 7
  part_of: number
  standard: 7.NS.A.2
  usually_requires: [add_subtract_integers, divide_by_digit]
  claims: {yes: Can multiply and divide positive and negative whole numbers.}
  lesson: |
    Follow the pattern. Each answer is 3 more than the last.

    $2 \times (-3) = -6$
    $1 \times (-3) = -3$
    $0 \times (-3) = 0$
    $-1 \times (-3) = 3$

    Two numbers with the **same** sign give a positive answer. Two with **different** signs give a negative answer.

    Dividing works in the same way.

    $-20 \div 4 = -5$
    $-20 \div (-4) = 5$

task_models:
- id: negative_numbers_line
  name: Read a number line
  template:
    count: 10
    variables: ['n in -14..-1', 'label = 5 * ceil(n / 5)']
    conditions: ['n != label']
    task:
      observables:
      - parents: negative_numbers
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            What number is at A?

            ```figure
            number line from -15 to 5 labels 5
            point [[n]] as A
            ```
          key: '[[n]]'
          hint: Start at 0 and count the steps to the left.
          solution: |
            Each step is 1. A is [[-n]] [[plural(-n, "step", "steps")]] to the left of 0.

            So A is at $[[n]]$.
    misconceptions:
    - &no_minus
      name: leaves off the minus sign
      answer: '[[-n]]'
      feedback: A is to the left of 0, so its number is negative.
    - &wrong_way
      name: counts the wrong way below zero
      answer: '[[2 * label - n]]'
      when: label < 0
      feedback: A is to the left of $[[label]]$, so it is further from 0 than $[[label]]$ is.

- id: negative_numbers_coldest
  name: Find the lowest temperature
  template:
    count: 10
    variables:
    - low in -15..-7
    - middle in low + 1..-4
    - near in -3..-1
    - warm in 1..9
    - shown in 5 different draws of list(low, middle, near, 0, warm)
    task:
      observables:
      - parents: negative_numbers
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            What is the lowest temperature in the table?

            | Day | Temperature (°C) |
            |---|---|
            | Monday | $[[item(shown, 1)]]$ |
            | Tuesday | $[[item(shown, 2)]]$ |
            | Wednesday | $[[item(shown, 3)]]$ |
            | Thursday | $[[item(shown, 4)]]$ |
            | Friday | $[[item(shown, 5)]]$ |
          key: '[[low]] °C'
          hint: Picture a thermometer. Which temperature is furthest down?
          solution: |
            From coldest to warmest, they are $[[low]]$, $[[middle]]$, $[[near]]$, $0$, $[[warm]]$.

            The lowest is $[[low]]$ °C, as it is furthest below zero.
    misconceptions:
    - name: orders negative numbers as if they were positive
      answer: '[[near]]'
      feedback: $[[near]]$ is only just below zero. The further below zero, the lower the number.
    - name: thinks that zero is the lowest number
      answer: '0'
      feedback: Negative numbers are lower than 0.
    - name: leaves off the minus sign
      answer: '[[-low]]'
      feedback: That would be above zero. Remember the minus sign.

- id: negative_numbers_scale
  name: Read a scale that does not go up in ones
  template:
    count: 10
    variables:
    - size, steps from 2, 5 | 5, 4 | 4, 5 | 25, 4 | 20, 5
    - gap = size * steps
    - label in 0, -gap, -gap
    - past in 1..steps - 1
    - n = label - past * size
    task:
      observables:
      - parents: negative_numbers
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            What number is at A?

            ```figure
            number line from [[-2 * gap]] to [[gap]] step [[size]] labels [[gap]]
            point [[n]] as A
            ```
          key: '[[n]]'
          hint: Count the steps from 0 to [[gap]]. What is one step worth?
          solution: |
            There are [[steps]] steps from 0 to [[gap]], so each is $[[gap]] \div [[steps]] = [[size]]$.

            A is [[past]] [[plural(past, "step", "steps")]] to the left of $[[label]]$, so it is at $[[n]]$.
    misconceptions:
    - name: counts each step of a scale as 1
      answer: '[[label - past]]'
      feedback: The steps are bigger than 1. There are only [[steps]] of them from 0 to [[gap]].
    - *no_minus
    - *wrong_way

- id: absolute_value_number
  name: Absolute value of a number
  template:
    count: 10
    variables: ['size in 2..45', 'way in -1, -1, 1', 'n = way * size']
    task:
      observables:
      - parents: absolute_value
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Find this absolute value.

            $\left|[[n]]\right|$
          key: '[[size]]'
          hint: The bars ask how far the number is from 0.
          solution: |
            $[[n]]$ is [[size]] steps from 0.

            So $\left|[[n]]\right| = [[size]]$.
    misconceptions:
    - name: gives a negative distance
      answer: '[[n]]'
      when: n < 0
      feedback: Absolute value is a distance from 0, so it is never negative.
    - name: takes absolute value to mean the opposite
      answer: '[[-n]]'
      when: n > 0
      feedback: The bars do not swap the sign. They give the distance from 0, which is never negative.

- id: absolute_value_sea
  name: Furthest from sea level
  template:
    count: 10
    variables:
    - far in 18..45
    - other in 9..far - 2
    - near in 2..8
    - below in 1, 1, 0
    - high = if(below, other, far)
    - deep = if(below, far, other)
    - flier from Gull | Eagle | Pelican
    - swimmer from Seal | Shark | Turtle
    task:
      observables:
      - parents: absolute_value
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            Sea level is at 0 m. A negative position is below it.

            | Animal | Position (m) |
            |---|---|
            | [[flier]] | $[[high]]$ |
            | Crab | $[[-near]]$ |
            | [[swimmer]] | $[[-deep]]$ |

            What is the greatest distance from sea level?
          key: '[[far]] m'
          hint: A distance can be up or down. Find each one's distance from 0.
          solution: |
            The distances are the absolute values.

            $\left|[[high]]\right| = [[high]]$
            $\left|[[-near]]\right| = [[near]]$
            $\left|[[-deep]]\right| = [[deep]]$

            The greatest distance is [[far]] m.
    misconceptions:
    - name: confuses order with distance from zero
      answer: '[[other]]'
      feedback: That one is the [[if(below, "highest", "lowest")]], but another is further from 0.
    - name: gives a negative distance
      answer: '[[-deep]]'
      feedback: That is a position. A distance is never negative.
    - name: measures between the points instead of from zero
      answer: '[[high + deep]]'
      feedback: That is the distance from the highest to the lowest. Measure from sea level.

- id: absolute_value_opposites
  name: Two numbers with the same absolute value
  template:
    count: 10
    variables: ['size in 4..24']
    task:
      observables:
      - parents: absolute_value
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            Two numbers have the same absolute value. They are [[2 * size]] apart on the number line.

            What is the lower number?
          key: '[[-size]]'
          hint: Sketch a number line. Where is 0, compared with the two numbers?
          solution: |
            0 is halfway between them, so each is $[[2 * size]] \div 2 = [[size]]$ from 0.

            The numbers are $[[-size]]$ and $[[size]]$. The lower is $[[-size]]$.
    misconceptions:
    - name: measures between the points instead of from zero
      answer: '[[-2 * size]]'
      feedback: '[[2 * size]] is the whole distance between them. Each is only half of that from 0.'
    - name: leaves off the minus sign
      answer: '[[size]]'
      feedback: That is the higher number. The lower one is on the other side of 0.

- id: add_subtract_integers_temperature
  name: A temperature rises or falls
  template:
    count: 10
    variables:
    - way, verb, symbol, side from 1, rises, +, right | -1, falls, -, left
    - size in 2..8
    - start = -way * size
    - change in 2..size + 8
    - end = start + way * change
    conditions: ['end != 0', 'way = 1 or end < 0']
    task:
      observables:
      - parents: add_subtract_integers
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            The temperature is $[[start]]$ °C. It [[verb]] by [[change]] °C. What is it now?

            ```figure
            number line from -10 to 10 labels 5
            point [[start]] as [[start]]
            ```
          key: '[[end]] °C'
          hint: Start at the dot. Which way do you move when the temperature [[verb]]?
          solution: |
            Go [[change]] steps to the [[side]].

            ```figure
            number line from -10 to 10 labels 5
            jump [[start]] to [[end]] as [[verb]] [[change]]
            ```

            $[[start]] [[symbol]] [[change]] = [[end]]$, so it is $[[end]]$ °C.
    misconceptions:
    - name: moves the wrong way on the number line
      answer: '[[start - way * change]]'
      feedback: When the temperature [[verb]], move to the [[side]].
    - name: gets the size right but the sign wrong
      answer: '[[-end]]'
      feedback: Check which side of 0 you finish on.
    - name: ignores a minus sign
      answer: '[[size + change]]'
      when: start < 0
      feedback: The temperature starts below zero, at $[[start]]$ °C.

- id: add_subtract_integers_add
  name: Add a negative number
  template:
    count: 10
    variables: ['size in 2..15', 'way in -1, -1, 1', 'a = way * size', 'b in 3..18']
    conditions: ['size != b']
    task:
      observables:
      - parents: add_subtract_integers
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] + (-[[b]])$.'
          key: '[[a - b]]'
          hint: Start at $[[a]]$ on a number line. Which way does adding a negative number take you?
          solution: |
            To add $-[[b]]$, go [[b]] steps to the left from $[[a]]$.

            $[[a]] + (-[[b]]) = [[a]] - [[b]] = [[a - b]]$
    misconceptions:
    - name: thinks that two negatives add to a positive
      answer: '[[b - a]]'
      when: a < 0
      feedback: That rule is for multiplying. Here you start below 0 and go further down.
    - name: gets the size right but the sign wrong
      answer: '[[b - a]]'
      when: a > 0
      feedback: Check which side of 0 you finish on.
    - name: moves the wrong way on the number line
      answer: '[[a + b]]'
      feedback: Adding a negative number takes you to the left.

- id: add_subtract_integers_subtract
  name: Subtract a negative number
  template:
    count: 10
    variables: ['size in 2..15', 'way in -1, -1, 1', 'a = way * size', 'b in 3..18']
    conditions: ['size != b']
    task:
      observables:
      - parents: add_subtract_integers
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] - (-[[b]])$.'
          key: '[[a + b]]'
          hint: Subtracting a number is the same as adding its opposite.
          solution: |
            The opposite of $-[[b]]$ is $[[b]]$, so add [[b]].

            $[[a]] - (-[[b]]) = [[a]] + [[b]] = [[a + b]]$
    misconceptions:
    - name: subtracts a negative as if it were positive
      answer: '[[a - b]]'
      feedback: That is $[[a]] - [[b]]$. Subtracting a negative number takes you to the right.
    - name: ignores a minus sign
      answer: '[[size + b]]'
      when: a < 0
      feedback: Adding [[b]] is right, but you start at $[[a]]$.

- id: add_subtract_integers_backwards
  name: Work back to a starting score
  template:
    count: 10
    variables:
    - name from Leila | Tomas | Priya | Kwame | Sofia
    - won in 4..19
    - lost in 6..25
    - end in -18..-2
    - start = end + lost - won
    conditions: ['won != lost', 'start != 0', 'end + lost != 0']
    task:
      observables:
      - parents: add_subtract_integers
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            In one round of a game, [[name]] wins [[won]] points and then loses [[lost]] points. The score is now $[[end]]$.

            What was the score before this round?
          key: '[[start]]'
          hint: Start from $[[end]]$ and undo each step, the last one first.
          solution: |
            Undo the loss: $[[end]] + [[lost]] = [[end + lost]]$

            Undo the win: $[[end + lost]] - [[won]] = [[start]]$
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: '[[end + won - lost]]'
      feedback: $[[end]]$ is the score at the end. To go back, add what was lost and subtract what was won.
    - name: ignores a minus sign
      answer: '[[lost - won - end]]'
      feedback: The last score is $[[end]]$, which is below zero.
    - name: stops before the last step
      answer: '[[end + lost]]'
      feedback: That is the score after the win. Undo the win too.

- id: multiply_divide_integers_product
  name: Multiply two numbers
  template:
    count: 10
    variables:
    - first, second from -1, 1 | 1, -1 | -1, -1 | -1, -1
    - m in 2..9
    - n in 3..9
    - a = first * m
    - b = second * n
    - result = a * b
    task:
      observables:
      - parents: multiply_divide_integers
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \times [[b]]$.'
          key: '[[result]]'
          hint: Multiply without the signs first. Then ask whether the signs are the same or different.
          solution: |
            $[[m]] \times [[n]] = [[m * n]]$

            The signs are [[if(result > 0, "the same, so the answer is positive", "different, so the answer is negative")]].

            $[[a]] \times [[b]] = [[result]]$
    misconceptions:
    - &same_signs
      name: gets a negative from two negatives
      answer: '[[-result]]'
      when: result > 0
      feedback: When you multiply or divide two negative numbers, the answer is positive.
    - &different_signs
      name: gets a positive from different signs
      answer: '[[-result]]'
      when: result < 0
      feedback: When you multiply or divide numbers with different signs, the answer is negative.
    - name: adds instead of multiplying
      answer: '[[a + b]]'
      feedback: The minus sign is part of the number. The operation is to multiply.

- id: multiply_divide_integers_quotient
  name: Divide two numbers
  template:
    count: 10
    variables:
    - first, second from -1, 1 | 1, -1 | -1, -1 | -1, -1
    - m in 3..12
    - n in 3..9
    - a = first * m * n
    - b = second * n
    - result = a / b
    task:
      observables:
      - parents: multiply_divide_integers
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \div [[b]]$.'
          key: '[[result]]'
          hint: What must you multiply $[[b]]$ by to make $[[a]]$?
          solution: |
            $[[m * n]] \div [[n]] = [[m]]$

            The signs are [[if(result > 0, "the same, so the answer is positive", "different, so the answer is negative")]].

            $[[a]] \div [[b]] = [[result]]$
    misconceptions: [*same_signs, *different_signs]

- id: multiply_divide_integers_missing
  name: Find the third number of a product
  template:
    count: 10
    variables:
    - a in -6..-2
    - b in -5, -4, -3, -2, 2, 3, 4, 5
    - result in -9, -8, -7, -6, -4, -3, 3, 4, 6, 7
    - pair = a * b
    conditions: ['abs(pair * result) <= 120', 'abs(a) != abs(b)']
    task:
      observables:
      - parents: multiply_divide_integers
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            Three numbers multiply to make $[[pair * result]]$. Two of them are $[[a]]$ and $[[b]]$.

            What is the third number?
          key: '[[result]]'
          hint: Multiply the two that you know. Then divide, taking care with the sign at each step.
          solution: |
            $[[a]] \times [[b]] = [[pair]]$

            $[[pair * result]] \div [[pair]] = [[result]]$
    misconceptions:
    - name: gets the size right but the sign wrong
      answer: '[[-result]]'
      feedback: Multiply your three numbers to check. They make $[[-pair * result]]$, not $[[pair * result]]$.
    - name: stops before the last step
      answer: '[[pair]]'
      feedback: That is the product of the two that you know. What must it be multiplied by?
