# Longer calculations: several steps, the order of operations, long multiplication and long division.
proficiencies:
- id: multi_step_problems
  name: Solve problems with several steps
  stage: 4
  part_of: number
  standard: 4.OA.A.3
  usually_requires: [multiply_by_digit, divide_by_digit]
  claims: {yes: Can solve a word problem with several steps and decide what to do with a remainder.}
  lesson: |
    Ask what you can find first. Take one step at a time, then read the question again.

    *There are 3 classes of 25 children. A table seats 6. How many tables are needed?*

    First find the number of children: $3 \times 25 = 75$.

    Then divide: $75 \div 6$ is 12, with 3 left over.

    Those 3 children need a table too, so **13** tables are needed.
- id: order_of_operations
  name: Use the order of operations
  stage: 5
  part_of: number
  standard: 5.OA.A.1
  usually_requires: [multi_step_problems]
  claims: {yes: 'Can work out a calculation with brackets and several operations, in the right order.'}
  lesson: |
    Work in this order.

    1. Brackets.
    2. Multiply and divide, from left to right.
    3. Add and subtract, from left to right.

    Work out $20 - 2 \times (1 + 5)$.

    Brackets first: $20 - 2 \times 6$
    Then multiply: $20 - 12$
    Then subtract: $8$
- id: long_multiplication
  name: Do long multiplication
  stage: 5
  part_of: number
  standard: 5.NBT.B.5
  usually_requires: [multiply_two_digits]
  claims: {yes: Can use long multiplication for numbers with several digits.}
  lesson: |
    Multiply by the ones, then by the tens. Then add the two rows.

    Here is $243 \times 26$.

    | Step | Result |
    |---|--:|
    | $243 \times 6$ | 1458 |
    | $243 \times 20$ | 4860 |
    | Add | **6318** |

    The 2 in 26 is worth 20, so its row ends in 0.

    Estimate to check: $240 \times 25 = 6000$, which is close.
- id: long_division
  name: Do long division
  stage: 5
  part_of: number
  standard: 5.NBT.B.6
  usually_requires: [divide_by_digit, multiply_two_digits]
  claims: {yes: Can divide a number of up to four digits by a two-digit number.}
  lesson: |
    To work out $782 \div 23$, first count in 23s.

    23, 46, 69, 92, 115

    Start with the 78 tens.
    $78 \div 23$ is **3**, with $78 - 69 = 9$ left.

    Bring down the 2 to make 92.
    $92 \div 23$ is exactly **4**.

    So $782 \div 23 = 34$.

    Check: $34 \times 23 = 782$.

task_models:
- id: multi_step_problems_change
  name: Find the change
  template:
    count: 10
    variables:
    - name from Amara | Diego | Yuki | Noor | Ivan
    - things from books | tickets | plants | T-shirts
    - k in 3..6
    - price in 6..14
    - paid = if(k * price < 50, 50, 100)
    conditions: ['k * price != 50', 'price != 10']
    task:
      observables:
      - parents: multi_step_problems
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            [[name]] has €[[paid]] and buys [[k]] [[things]]. They cost €[[price]] each.

            How much money is left?
          key: '€[[paid - k * price]]'
          hint: First find the cost of all the [[things]].
          solution: |
            The [[things]] cost $[[k]] \times [[price]] = [[k * price]]$ euros.

            That leaves $[[paid]] - [[k * price]] = [[paid - k * price]]$ euros.
    misconceptions:
    - name: stops before the last step
      answer: '[[k * price]]'
      feedback: That is the cost of the [[things]]. Now find what is left.
    - name: misses out a step
      answer: '[[paid - price]]'
      feedback: That takes away the cost of just one. [[name]] buys [[k]].

- id: multi_step_problems_share
  name: Multiply, subtract, then share
  template:
    count: 10
    variables:
    - things from pencils | stickers | cards | crayons
    - packs in 3..8
    - size in 12, 15, 20, 24, 25
    - groups in 3..8
    - total = packs * size
    - each in ceil((total - 25) / groups)..floor((total - 5) / groups)
    - kept = total - each * groups
    conditions: ['groups != packs', 'each > 5']
    task:
      observables:
      - parents: multi_step_problems
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            A teacher has [[packs]] packs of [[size]] [[things]]. She keeps [[kept]] [[things]]. She shares the rest equally between [[groups]] groups.

            How many [[things]] does each group get?
          key: '[[each]]'
          hint: How many [[things]] are there at first? How many are left to share?
          solution: |
            At first: $[[packs]] \times [[size]] = [[total]]$
            Left to share: $[[total]] - [[kept]] = [[total - kept]]$
            For each group: $[[total - kept]] \div [[groups]] = [[each]]$
    misconceptions:
    - name: stops before the last step
      answer: '[[total - kept]]'
      feedback: That is how many she shares out. Now find what each group gets.
    - name: misses out a step
      answer: '[[floor(total / groups)]]'
      when: kept >= groups
      feedback: She keeps [[kept]]. Take those away before you share.

- id: multi_step_problems_remainder
  name: Decide what to do with the remainder
  template:
    count: 10
    variables:
    - k in 6, 8, 9
    - q in 12..24
    - r in 2..k - 1
    - total = q * k + r
    - b in 11..29
    - a = total - b
    - story; question; up; reason from
      [[a]] children and [[b]] adults go on a boat trip. Each boat holds [[k]] people; How many boats do they need?; 1; The last [[r]] people need a boat too |
      [[a]] children and [[b]] adults come to a meal. Each table seats [[k]] people; How many tables do they need?; 1; The last [[r]] people need a table too |
      A baker makes [[a]] buns, then [[b]] more. Each bag holds [[k]] buns; How many bags can he fill?; 0; The last [[r]] buns do not fill a bag |
      A florist has [[a]] red roses and [[b]] white roses. Each bunch needs [[k]] roses; How many bunches can she make?; 0; The last [[r]] roses do not make a bunch
    task:
      observables:
      - parents: multi_step_problems
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            [[story]].

            [[question]]
          key: '[[q + up]]'
          hint: Find the total, then divide. Think about what happens to those left over.
          solution: |
            $[[a]] + [[b]] = [[total]]$

            $[[total]] \div [[k]]$ is [[q]], with [[r]] left over.

            [[reason]], so the answer is [[q + up]].
    misconceptions:
    - name: rounds the remainder the wrong way for the story
      answer: '[[q + 1 - up]]'
      feedback: 'Think about the remainder. [[reason]].'
    - name: stops before the last step
      answer: '[[total]]'
      feedback: That is the total. Now put them in groups of [[k]].
    - name: misses out a step
      answer: '[[if(up, ceil(a / k), floor(a / k))]]'
      feedback: Remember the other [[b]]. Add before you divide.

- id: order_of_operations_two
  name: Multiply before adding or subtracting
  template:
    count: 10
    variables:
    - b in 2..7
    - c in 3..8
    - way, symbol, verb from 1, +, add | -1, -, subtract
    - extra in 2..12
    - a = if(way = 1, extra, b * c + extra)
    task:
      observables:
      - parents: order_of_operations
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] [[symbol]] [[b]] \times [[c]]$.'
          key: '[[a + way * b * c]]'
          hint: There are two operations. Which kind is always done first?
          solution: |
            Multiply first: $[[b]] \times [[c]] = [[b * c]]$

            Then [[verb]]: $[[a]] [[symbol]] [[b * c]] = [[a + way * b * c]]$
    misconceptions:
    - name: works from left to right whatever the operations
      answer: '[[(a + way * b) * c]]'
      feedback: Multiply before you [[verb]], even when the multiplying is written last.

- id: order_of_operations_brackets
  name: Work out brackets first
  template:
    count: 10
    variables:
    - a in 2..12
    - b in 2..6
    - c in 5..9
    - d in 2..c - 2
    - way, symbol from 1, + | -1, -
    - inside = c + way * d
    conditions: ['inside <= 12']
    task:
      observables:
      - parents: order_of_operations
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] + [[b]] \times ([[c]] [[symbol]] [[d]])$.'
          key: '[[a + b * inside]]'
          hint: Start inside the brackets. Then write out the calculation that is left.
          solution: |
            Brackets: $[[c]] [[symbol]] [[d]] = [[inside]]$
            Multiply: $[[b]] \times [[inside]] = [[b * inside]]$
            Add: $[[a]] + [[b * inside]] = [[a + b * inside]]$
    misconceptions:
    - name: ignores the brackets
      answer: '[[a + b * c + way * d]]'
      feedback: Work out the brackets first. Then multiply that result by [[b]].
    - name: works from left to right whatever the operations
      answer: '[[(a + b) * inside]]'
      feedback: You did the brackets first, which is right. Next multiply, and add last.

- id: order_of_operations_story
  name: Choose the calculation for a story
  template:
    count: 10
    variables:
    - a in 2..9
    - b in 2..9
    - c in 3..8
    - story; grouped; reason from
      Each bag has [[a]] red apples and [[b]] green apples. There are [[c]] bags; 1; Add first, to find the apples in one bag. That needs brackets |
      Each box has [[a]] big apples and [[b]] small apples. There are [[c]] boxes; 1; Add first, to find the apples in one box. That needs brackets |
      There are [[a]] apples on a plate. There are also [[b]] apples in each of [[c]] bags; 0; Multiply first, to find the apples in the bags. That needs no brackets
    # No two calculations may have the same value.
    conditions: ['count(distinct(a, b, c)) = 3', 'count(distinct((a + b) * c, a + b * c, a * (b + c), a * c + b)) = 4']
    task:
      observables:
      - parents: order_of_operations
        difficulty: medium
        question:
          type: choice
          prompt: |
            [[story]].

            Which calculation gives the total number of apples?
          options:
          - $([[a]] + [[b]]) \times [[c]]$
          - $[[a]] + [[b]] \times [[c]]$
          - $[[a]] \times ([[b]] + [[c]])$
          - $[[a]] \times [[c]] + [[b]]$
          key: '$[[if(grouped, "(", "")]][[a]] + [[b]][[if(grouped, ")", "")]] \times [[c]]$'
          hint: Find the total in your own way. Which step did you do first?
          solution: |
            [[reason]].

            $[[if(grouped, "(", "")]][[a]] + [[b]][[if(grouped, ")", "")]] \times [[c]] = [[if(grouped, (a + b) * c, a + b * c)]]$
    misconceptions:
    - name: works from left to right whatever the operations
      answer: $[[a]] + [[b]] \times [[c]]$
      when: grouped
      feedback: Without brackets, only the [[b]] is multiplied by [[c]]. You need to add first.
    - name: puts brackets round the wrong part
      answer: $([[a]] + [[b]]) \times [[c]]$
      when: not grouped
      feedback: That counts the apples on the plate [[c]] times. There is only one plate.
    - name: puts brackets round the wrong part
      answer: $[[a]] \times ([[b]] + [[c]])$
      feedback: That adds [[c]] to a number of apples. But [[c]] tells you how many lots there are.

- id: order_of_operations_four
  name: All four operations
  template:
    count: 10
    variables:
    - c in 2..4
    - d in 2..4
    - k in 1..3
    - b = c * d * k
    - middle = b / c * d
    - last in 2..9
    - a in 10 * ceil((middle + last + 1) / 10)..60 step 5
    conditions: ['c != d']
    task:
      observables:
      - parents: order_of_operations
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] - [[b]] \div [[c]] \times [[d]] + [[last]]$.'
          key: '[[a - middle + last]]'
          hint: Divide and multiply first, in the order that they are written.
          solution: |
            Divide and multiply, from left to right.

            $[[b]] \div [[c]] = [[b / c]]$
            $[[b / c]] \times [[d]] = [[middle]]$

            Then subtract and add, from left to right.

            $[[a]] - [[middle]] = [[a - middle]]$
            $[[a - middle]] + [[last]] = [[a - middle + last]]$
    misconceptions:
    - name: always multiplies before dividing
      answer: '[[a - k + last]]'
      feedback: Multiplying does not come before dividing. Do them from left to right.
    - name: always adds before subtracting
      answer: '[[a - middle - last]]'
      feedback: Adding does not come before subtracting. Do them from left to right.
    - name: works from left to right whatever the operations
      answer: '[[(a - b) / c * d + last]]'
      when: a > b and (a - b) % c = 0
      feedback: Do the dividing and multiplying before you subtract.

- id: long_multiplication_finish
  name: Finish a long multiplication
  template:
    count: 10
    variables: ['a in 112..434', 't in 2..3', 'u in 2..6', 'b = 10 * t + u']
    conditions: ['a % 10 > 1', 't != u']
    task:
      observables:
      - parents: long_multiplication
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Work out $[[a]] \times [[b]]$.

            The first row is done for you: $[[a]] \times [[u]] = [[a * u]]$.
          key: '[[a * b : grouped]]'
          hint: What is the [[t]] in [[b]] worth? Multiply by that, then add the two rows.
          solution: &two_rows |
            | Step | Result |
            |---|--:|
            | $[[a]] \times [[u]]$ | [[a * u : grouped]] |
            | $[[a]] \times [[10 * t]]$ | [[10 * a * t : grouped]] |
            | Add | **[[a * b : grouped]]** |
    misconceptions:
    - &tens_as_ones
      name: multiplies the tens as if they were ones
      answer: '[[a * (t + u)]]'
      feedback: The tens digit of [[b]] is worth [[10 * t]], so the second row must end in 0.
    - &one_row
      name: stops before the last step
      answer: '[[10 * a * t]]'
      feedback: That is $[[a]] \times [[10 * t]]$. Now add $[[a]] \times [[u]]$.

- id: long_multiplication_story
  name: Three digits by two digits, in a story
  template:
    count: 10
    variables:
    - a in 124..489
    - t in 2..6
    - u in 3..9
    - b = 10 * t + u
    - story; question from
      A plane carries [[a]] people on each flight; How many people does it carry on [[b]] flights? |
      A machine fills [[a]] bottles each hour; How many bottles does it fill in [[b]] hours? |
      Each box holds [[a]] screws; How many screws are in [[b]] boxes? |
      A cinema sells all [[a]] tickets for each show; How many tickets does it sell for [[b]] shows?
    conditions: ['a % 10 > 1']
    task:
      observables:
      - parents: long_multiplication
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: '[[story]]. [[question]]'
          key: '[[a * b : grouped]]'
          hint: Multiply [[a]] by the ones of [[b]], then by its tens.
          solution: *two_rows
    misconceptions:
    - *tens_as_ones
    - *one_row
    - name: adds instead of multiplying
      answer: '[[a + b]]'
      feedback: There are [[b]] lots of [[a]], so multiply.

- id: long_multiplication_hundreds
  name: Three digits by three digits, with a zero
  template:
    count: 10
    variables: ['a in 236..879', 'h in 2..7', 'u in 3..9', 'b = 100 * h + u']
    conditions: ['a % 10 > 1', 'digit(a, 10) > 0', 'h != u']
    task:
      observables:
      - parents: long_multiplication
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \times [[b]]$.'
          key: '[[a * b : grouped]]'
          hint: What is each digit of [[b]] worth? Estimate first, so that you can check.
          solution: |
            [[b]] has no tens, so two rows are enough.

            | Step | Result |
            |---|--:|
            | $[[a]] \times [[u]]$ | [[a * u : grouped]] |
            | $[[a]] \times [[100 * h]]$ | [[100 * a * h : grouped]] |
            | Add | **[[a * b : grouped]]** |
    misconceptions:
    - name: leaves out a zero that holds a place
      answer: '[[a * (10 * h + u)]]'
      feedback: That is $[[a]] \times [[10 * h + u]]$. The [[h]] in [[b]] is worth [[100 * h]], so its row ends in 00.
    - name: multiplies the hundreds as if they were ones
      answer: '[[a * (h + u)]]'
      feedback: The [[h]] in [[b]] is worth [[100 * h]]. Multiply by [[100 * h]], not by [[h]].

- id: long_division_multiples
  name: Divide with a list of multiples
  template:
    count: 10
    variables:
    - k in 12, 13, 14, 15, 16, 18, 21, 24, 25
    - t in 1..3
    - u in 2..5
    - q = 10 * t + u
    - a = q * k
    - front = floor(a / 10)
    task:
      observables:
      - parents: long_division
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Work out $[[a]] \div [[k]]$.

            These multiples of [[k]] may help: [[sequence(k, k, 5)]].
          key: '[[q]]'
          hint: How many times does [[k]] go into [[front]]? What is left over?
          solution: |
            $[[front]] \div [[k]]$ is **[[t]]**, with $[[front]] - [[t * k]] = [[front - t * k]]$ left.

            Bring down the [[a % 10]] to make [[u * k]].

            $[[u * k]] \div [[k]]$ is exactly **[[u]]**.

            $[[a]] \div [[k]] = [[q]]$
    misconceptions:
    - &drops_leftover
      name: does not carry what is left over when dividing
      answer: '[[10 * t]]'
      feedback: After the first step, [[front - t * k]] is left over. Bring down the [[a % 10]] beside it, and divide again.
    - name: forgets to bring down the last digit
      answer: '[[t]]'
      feedback: That is only the first digit. Bring down the [[a % 10]] and carry on.

- id: long_division_boxes
  name: Long division with a remainder
  template:
    count: 10
    variables:
    - k in 18, 24, 25, 32, 35, 36, 45, 48
    - t in 3..7
    - u in 2..8
    - r in 3..k - 3
    - q = 10 * t + u
    - a = q * k + r
    - front = floor(a / 10)
    - things, holder, holders from eggs, tray, trays | tins, box, boxes | mangoes, crate, crates | candles, box, boxes
    conditions: ['a > 1000']
    task:
      observables:
      - parents: long_division
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            There are [[a]] [[things]]. Each [[holder]] holds [[k]].

            How many [[holders]] can be filled completely?
          key: '[[q]]'
          hint: List some multiples of [[k]]. Start by dividing [[front]].
          solution: |
            $[[front]] \div [[k]]$ is **[[t]]**, with $[[front]] - [[t * k]] = [[front - t * k]]$ left.

            Bring down the [[a % 10]] to make [[u * k + r]].

            $[[u * k + r]] \div [[k]]$ is **[[u]]**, with $[[u * k + r]] - [[u * k]] = [[r]]$ left.

            So [[q]] [[holders]] are filled, with [[r]] [[things]] left over.
    misconceptions:
    - *drops_leftover
    - name: mixes up the quotient and the remainder
      answer: '[[r]]'
      feedback: That is the number of [[things]] left over. How many [[holders]] are full?
    - name: rounds the remainder the wrong way for the story
      answer: '[[q + 1]]'
      feedback: The last [[r]] [[things]] do not fill a [[holder]].

- id: long_division_missing
  name: Divide to find a missing factor
  template:
    count: 10
    variables:
    - k in 14, 16, 17, 18, 19, 23, 24, 26, 27, 28, 32
    - h in 2..4
    - u in 3..9
    - q = 100 * h + u
    - a = q * k
    - left = floor(u * k / 100)
    conditions: ['a < 10000']
    task:
      observables:
      - parents: long_division
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: A number is multiplied by [[k]]. The result is [[a]]. What is the number?
          key: '[[q]]'
          hint: Undo the multiplying. Each digit that you bring down gives one digit of the answer.
          solution: |
            Work out $[[a]] \div [[k]]$.

            - Hundreds: $[[floor(a / 100)]] \div [[k]]$ is **[[h]]**, with [[left]] left.
            - Tens: $[[floor(u * k / 10)]] \div [[k]]$ is **0**, with [[floor(u * k / 10)]] left.
            - Ones: $[[u * k]] \div [[k]]$ is **[[u]]**.

            The number is [[q]].
    misconceptions:
    - name: leaves out a zero that holds a place
      answer: '[[10 * h + u]]'
      feedback: '[[k]] does not go into [[floor(u * k / 10)]], so write 0 in the tens place of your answer.'
    - name: multiplies instead of dividing
      answer: '[[a * k]]'
      feedback: The multiplying has been done already. Divide to undo it.
