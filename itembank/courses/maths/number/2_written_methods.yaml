# Written methods: adding, subtracting, multiplying and dividing whole numbers.
proficiencies:
- id: add_whole
  name: Add big numbers
  stage: 4
  part_of: number
  standard: 4.NBT.B.4
  usually_requires: [place_value]
  claims: {yes: 'Can add whole numbers in columns, with carrying.'}
  lesson: |
    Line up the ones. Add each column, starting from the right. If a column makes 10 or more, carry to the next one.

    $$\begin{array}{r} 467 \\ +\;285 \\ \hline 752 \end{array}$$

    - Ones: $7 + 5 = 12$. Write 2, carry 1.
    - Tens: $6 + 8 + 1 = 15$. Write 5, carry 1.
    - Hundreds: $4 + 2 + 1 = 7$.

    So $467 + 285 = 752$.
- id: subtract_whole
  name: Subtract big numbers
  stage: 4
  part_of: number
  standard: 4.NBT.B.4
  usually_requires: [add_whole]
  claims: {yes: 'Can subtract whole numbers in columns, with exchanging.'}
  lesson: |
    Line up the ones and start from the right. If the top digit is too small, exchange from the next column.

    $$\begin{array}{r} 572 \\ -\;238 \\ \hline 334 \end{array}$$

    2 is less than 8, so exchange 1 ten for 10 ones. Now there are 6 tens and 12 ones.

    - Ones: $12 - 8 = 4$
    - Tens: $6 - 3 = 3$
    - Hundreds: $5 - 2 = 3$

    So $572 - 238 = 334$. Add to check: $334 + 238 = 572$.
- id: multiply_by_digit
  name: Multiply by a one-digit number
  stage: 4
  part_of: number
  standard: 4.NBT.B.5
  usually_requires: [place_value, add_whole]
  claims: {yes: Can multiply a number of up to four digits by a one-digit number.}
  lesson: |
    Split the big number into its places. Multiply each part, then add.

    Here is $247 \times 3$.

    | × | 200 | 40 | 7 |
    |---|---|---|---|
    | **3** | 600 | 120 | 21 |

    $600 + 120 + 21 = 741$

    You can also work in columns, from the right. Multiply each digit, then add what you carried.
- id: multiply_two_digits
  name: Multiply two-digit numbers
  stage: 4
  part_of: number
  standard: 4.NBT.B.5
  usually_requires: [multiply_by_digit]
  claims: {yes: Can multiply a two-digit number by a two-digit number.}
  lesson: |
    Split both numbers into tens and ones. Multiply each part of one by each part of the other.

    Here is $34 \times 26$.

    | × | 30 | 4 |
    |---|---|---|
    | **20** | 600 | 80 |
    | **6** | 180 | 24 |

    Add all four parts.

    $600 + 80 + 180 + 24 = 884$
- id: divide_by_digit
  name: Divide by a one-digit number
  stage: 4
  part_of: number
  standard: 4.NBT.B.6
  usually_requires: [multiply_by_digit, subtract_whole]
  claims: {yes: 'Can divide a number of up to four digits by a one-digit number, and find the remainder.'}
  lesson: |
    Divide one place at a time, from the left. Carry what is left over to the next place.

    Here is $743 \div 3$.

    - Hundreds: $7 \div 3$ is **2**, with 1 left. Carry it to make 14 tens.
    - Tens: $14 \div 3$ is **4**, with 2 left. Carry them to make 23 ones.
    - Ones: $23 \div 3$ is **7**, with 2 left.

    The answer is **247**, with a remainder of 2.

    Check: $247 \times 3 + 2 = 743$.

task_models:
- id: add_whole_columns
  name: Add in columns
  template:
    count: 10
    variables:
    - a in 124..589
    - b in 115..389
    - ones = a % 10 + b % 10
    - tens = digit(a, 10) + digit(b, 10) + 1
    - hundreds = digit(a, 100) + digit(b, 100) + (tens > 9)
    - places = list(1, 10, 100)
    conditions: ['ones > 9']
    task:
      observables:
      - parents: add_whole
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Add these numbers.

            $$\begin{array}{r} [[a]] \\ +\;[[b]] \\ \hline \end{array}$$
          key: '[[a + b]]'
          hint: Start with the ones. If they make 10 or more, carry a ten.
          solution: |
            - Ones: $[[a % 10]] + [[b % 10]] = [[ones]]$. Write [[ones - 10]], carry 1.
            - Tens: $[[digit(a, 10)]] + [[digit(b, 10)]] + 1 = [[tens]]$. Write [[tens % 10]][[if(tens > 9, ", carry 1", "")]].
            - Hundreds: $[[digit(a, 100)]] + [[digit(b, 100)]][[if(tens > 9, " + 1", "")]] = [[hundreds]]$.

            The total is [[a + b]].
    misconceptions:
    - &adds_without_carrying
      name: forgets to carry
      answer: '[[sum((floor(a / places) + floor(b / places)) % 10 * places)]]'
      feedback: When a column makes 10 or more, carry 1 and add it in the next column.
    - name: writes both digits instead of carrying
      answer: '[[((digit(a, 100) + digit(b, 100)) * if(tens > 10, 100, 10) + tens - 1) * 100 + ones]]'
      feedback: A column holds just one digit. The ones make [[ones]], so write [[ones - 10]] and carry 1.

- id: add_whole_story
  name: Add numbers of different lengths
  template:
    count: 10
    variables:
    - a in 1150..7899
    - b in 145..899
    - story; question from
      A library has [[a]] books. It buys [[b]] more; How many books does it have now? |
      A forest has [[a]] trees. People plant [[b]] more; How many trees are there now? |
      There are [[a]] adults and [[b]] children at a match; How many people is that in all? |
      A farm sells [[a]] eggs in May and [[b]] eggs in June; How many eggs is that in all?
    - ones = a % 10 + b % 10
    - tens = digit(a, 10) + digit(b, 10) + (ones > 9)
    - hundreds = digit(a, 100) + digit(b, 100) + (tens > 9)
    - places = list(1, 10, 100, 1000)
    conditions: ['hundreds > 9', 'ones > 9 or tens > 9']
    task:
      observables:
      - parents: add_whole
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: '[[story]]. [[question]]'
          key: '[[a + b]]'
          hint: Write one number under the other, with the ones lined up.
          solution: |
            - Ones: $[[a % 10]] + [[b % 10]] = [[ones]]$. Write [[ones % 10]][[if(ones > 9, ", carry 1", "")]].
            - Tens: $[[digit(a, 10)]] + [[digit(b, 10)]][[if(ones > 9, " + 1", "")]] = [[tens]]$. Write [[tens % 10]][[if(tens > 9, ", carry 1", "")]].
            - Hundreds: $[[digit(a, 100)]] + [[digit(b, 100)]][[if(tens > 9, " + 1", "")]] = [[hundreds]]$. Write [[hundreds % 10]], carry 1.
            - Thousands: $[[digit(a, 1000)]] + 1 = [[digit(a, 1000) + 1]]$.

            $[[a]] + [[b]] = [[a + b]]$
    misconceptions:
    - *adds_without_carrying
    - name: lines up the digits from the left
      answer: '[[a + 10 * b]]'
      feedback: Line up the numbers from the right, so that ones are under ones.

- id: add_whole_backwards
  name: Add to find the starting amount
  template:
    count: 10
    variables:
    - a in 12500..48999
    - b in 2150..8999
    - >-
      story; question from
      A shop sells [[b]] stamps. It has [[a : grouped]] left; How many stamps did it have at first? |
      [[b]] fans leave a stadium. [[a : grouped]] fans are still there; How many fans were there at first? |
      A builder uses [[b]] bricks. She has [[a : grouped]] left; How many bricks did she have at first? |
      A town has [[a : grouped]] people. That is [[b]] fewer than last year; How many people did it have last year?
    - places = list(1, 10, 100, 1000, 10000)
    conditions: ['sum(a % places + b % places >= places) >= 3', 'b % 10 > 0', 'b % 1000 > 99']
    task:
      observables:
      - parents: add_whole
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: '[[story]]. [[question]]'
          key: '[[a + b : grouped]]'
          hint: Was the number bigger or smaller before? A bar model may help.
          solution: |
            There were more before, so add the [[b]] back on.

            $$\begin{array}{r} [[a]] \\ +\;[[b]] \\ \hline [[a + b]] \end{array}$$

            Work from the right. Carry 1 whenever a column makes 10 or more. The total is [[a + b : grouped]].
    misconceptions:
    - name: subtracts instead of adding
      answer: '[[a - b]]'
      feedback: 'There were more than [[a : grouped]] before. Add to get back to the start.'
    - *adds_without_carrying

- id: subtract_whole_columns
  name: Subtract in columns
  template:
    count: 10
    variables:
    - h in 4..9
    - t in 3..9
    - u in 0..6
    - h2 in 1..h - 1
    - t2 in 1..t - 1
    - u2 in u + 1..9
    - a = 100 * h + 10 * t + u
    - b = 100 * h2 + 10 * t2 + u2
    - places = list(1, 10, 100)
    task:
      observables:
      - parents: subtract_whole
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Subtract.

            $$\begin{array}{r} [[a]] \\ -\;[[b]] \\ \hline \end{array}$$
          key: '[[a - b]]'
          hint: There are not enough ones to take away [[u2]]. Exchange a ten for 10 ones.
          solution: |
            Exchange a ten. Now there are [[t - 1]] tens and [[u + 10]] ones.

            - Ones: $[[u + 10]] - [[u2]] = [[u + 10 - u2]]$
            - Tens: $[[t - 1]] - [[t2]] = [[t - 1 - t2]]$
            - Hundreds: $[[h]] - [[h2]] = [[h - h2]]$

            The answer is [[a - b]].
    misconceptions:
    - &smaller_from_larger
      name: takes the smaller digit from the larger
      answer: '[[sum(abs(floor(a / places) % 10 - floor(b / places) % 10) * places)]]'
      feedback: You cannot swap the digits in a column. If the top digit is too small, exchange from the next column.
    - &does_not_reduce
      name: exchanges without reducing the next column
      answer: '[[sum((floor(a / places) - floor(b / places)) % 10 * places)]]'
      feedback: When you exchange, the column that you took from has 1 less.

- id: subtract_whole_story
  name: How many more?
  template:
    count: 10
    variables:
    - th in 4..7
    - h in 0..6
    - t in 3..9
    - u in 0..6
    - th2 in 1..th - 2
    - h2 in h + 1..9
    - t2 in 0..t - 1
    - u2 in u + 1..9
    - a = 1000 * th + 100 * h + 10 * t + u
    - b = 1000 * th2 + 100 * h2 + 10 * t2 + u2
    - first, second from Mei, Omar | Zara, Luca | Kofi, Ana
    - story; question from
      [[first]] walks [[a]] steps. [[second]] walks [[b]] steps; How many more steps does [[first]] walk? |
      [[first]] scores [[a]] points. [[second]] scores [[b]] points; How many more points does [[first]] score? |
      One mountain is [[a]] m high. Another is [[b]] m high; How many metres higher is the first? |
      A zoo has [[b]] visitors on Friday and [[a]] on Saturday; How many more visitors come on Saturday?
    - places = list(1, 10, 100, 1000)
    task:
      observables:
      - parents: subtract_whole
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: '[[story]]. [[question]]'
          key: '[[a - b]]'
          hint: Find the difference. Write the greater number on top.
          solution: |
            Exchange a ten for 10 ones, and a thousand for 10 hundreds.

            - Ones: $[[u + 10]] - [[u2]] = [[u + 10 - u2]]$
            - Tens: $[[t - 1]] - [[t2]] = [[t - 1 - t2]]$
            - Hundreds: $[[h + 10]] - [[h2]] = [[h + 10 - h2]]$
            - Thousands: $[[th - 1]] - [[th2]] = [[th - 1 - th2]]$

            $[[a]] - [[b]] = [[a - b]]$
    misconceptions:
    - *smaller_from_larger
    - *does_not_reduce
    - name: adds instead of subtracting
      answer: '[[a + b]]'
      feedback: That is the total. The question asks for the difference.

- id: subtract_whole_zeros
  name: Subtract across zeros
  template:
    count: 10
    variables:
    - th in 3..9
    - u in 0..5
    - th2 in 1..th - 2
    - h2 in 1..8
    - t2 in 1..8
    - u2 in u + 1..9
    - a = 1000 * th + u
    - b = 1000 * th2 + 100 * h2 + 10 * t2 + u2
    - places = list(1, 10, 100, 1000)
    task:
      observables:
      - parents: subtract_whole
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: What must you add to [[b]] to make [[a]]?
          key: '[[a - b]]'
          hint: Subtract. There are no tens or hundreds to exchange, so start by exchanging a thousand.
          solution: |
            Exchange a thousand, then a hundred, then a ten. Now [[a]] is [[th - 1]] thousands, 9 hundreds, 9 tens and [[u + 10]] ones.

            - Ones: $[[u + 10]] - [[u2]] = [[u + 10 - u2]]$
            - Tens: $9 - [[t2]] = [[9 - t2]]$
            - Hundreds: $9 - [[h2]] = [[9 - h2]]$
            - Thousands: $[[th - 1]] - [[th2]] = [[th - 1 - th2]]$

            $[[a]] - [[b]] = [[a - b]]$
    misconceptions:
    - *smaller_from_larger
    - name: turns each zero into ten when exchanging
      answer: '[[a - b + 110]]'
      feedback: The hundreds and the tens each pass one on. That leaves 9 of each, not 10.
    - name: adds instead of subtracting
      answer: '[[a + b]]'
      feedback: '[[a]] is the total already. Subtract to find the missing part.'

- id: multiply_by_digit_grid
  name: Two digits by one digit, with a grid
  template:
    count: 10
    variables: ['t in 2..7', 'u in 3..9', 'k in 3..6', 'a = 10 * t + u']
    conditions: ['u * k > 10']
    task:
      observables:
      - parents: multiply_by_digit
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Work out $[[a]] \times [[k]]$. The grid may help.

            | × | [[10 * t]] | [[u]] |
            |---|---|---|
            | **[[k]]** | ? | ? |
          key: '[[a * k]]'
          hint: Multiply the tens by [[k]], and the ones by [[k]]. Then add.
          solution: |
            $[[10 * t]] \times [[k]] = [[10 * t * k]]$
            $[[u]] \times [[k]] = [[u * k]]$

            $[[10 * t * k]] + [[u * k]] = [[a * k]]$
    misconceptions:
    - name: multiplies the tens as if they were ones
      answer: '[[(t + u) * k]]'
      feedback: The [[t]] in [[a]] is worth [[10 * t]]. Multiply [[10 * t]] by [[k]].
    - name: forgets to carry
      answer: '[[10 * t * k + u * k % 10]]'
      feedback: The ones make [[u * k]]. Add all of that, not just its last digit.
    - name: writes both digits instead of carrying
      answer: '[[100 * t * k + u * k]]'
      feedback: Add the two parts, [[10 * t * k]] and [[u * k]]. Do not write them side by side.

- id: multiply_by_digit_story
  name: Three digits by one digit, in a story
  template:
    count: 10
    variables:
    - h in 1..4
    - t in 2..8
    - u in 3..9
    - k in 3..8
    - a = 100 * h + 10 * t + u
    - story; question from
      A train has [[a]] seats; How many seats do [[k]] of these trains have? |
      A box holds [[a]] nails; How many nails are in [[k]] boxes? |
      A book has [[a]] pages; How many pages are in [[k]] copies? |
      A baker makes [[a]] rolls each day; How many rolls does he make in [[k]] days?
    - carry = floor(u * k / 10)
    conditions: ['carry > 0']
    task:
      observables:
      - parents: multiply_by_digit
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: '[[story]]. [[question]]'
          key: '[[a * k]]'
          hint: Split [[a]] into hundreds, tens and ones. Multiply each part.
          solution: |
            | × | [[100 * h]] | [[10 * t]] | [[u]] |
            |---|---|---|---|
            | **[[k]]** | [[100 * h * k]] | [[10 * t * k]] | [[u * k]] |

            $[[100 * h * k]] + [[10 * t * k]] + [[u * k]] = [[a * k]]$
    misconceptions:
    - name: forgets to carry
      answer: '[[100 * h * k + 10 * (t * k % 10) + u * k % 10]]'
      feedback: The ones make [[u * k]], so carry [[carry]] to the tens. Remember every carry.
    - name: adds the carry before multiplying
      answer: '[[100 * (h + floor((t + carry) * k / 10)) * k + 10 * ((t + carry) * k % 10) + u * k % 10]]'
      feedback: Multiply the digit first. Then add what you carried.
    - name: adds instead of multiplying
      answer: '[[a + k]]'
      feedback: There are [[k]] lots of [[a]], so multiply.

- id: multiply_by_digit_thousands
  name: Four digits by one digit, with a zero
  template:
    count: 10
    variables:
    - th in 2..8
    - t in 3..9
    - u in 3..9
    - k in 6..9
    - a = 1000 * th + 10 * t + u
    task:
      observables:
      - parents: multiply_by_digit
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \times [[k]]$.'
          key: '[[a * k : grouped]]'
          hint: Multiply one place at a time. Take care in the hundreds, where there is a 0.
          solution: |
            | × | [[1000 * th]] | [[10 * t]] | [[u]] |
            |---|---|---|---|
            | **[[k]]** | [[1000 * th * k : grouped]] | [[10 * t * k]] | [[u * k]] |

            $[[1000 * th * k : grouped]] + [[10 * t * k]] + [[u * k]] = [[a * k : grouped]]$
    misconceptions:
    - name: forgets to carry
      answer: '[[1000 * th * k + 10 * (t * k % 10) + u * k % 10]]'
      feedback: The ones make [[u * k]], so carry [[floor(u * k / 10)]] to the tens. Remember every carry.
    - name: loses the carry at a zero
      answer: '[[1000 * th * k + a * k % 100]]'
      feedback: In the hundreds, $0 \times [[k]] = 0$. You still add what you carried.
    - name: leaves out a zero that holds a place
      answer: '[[(100 * th + 10 * t + u) * k]]'
      feedback: Do not skip the 0. The first digit of [[a]] is worth [[1000 * th]].

- id: multiply_two_digits_tens
  name: Multiply by a multiple of ten
  template:
    count: 10
    variables: ['t in 1..4', 'u in 2..9', 'k in 2..6', 'a = 10 * t + u']
    task:
      observables:
      - parents: multiply_two_digits
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \times [[10 * k]]$.'
          key: '[[10 * a * k]]'
          hint: '[[10 * k]] is $[[k]] \times 10$. Multiply in two steps.'
          solution: |
            $[[a]] \times [[k]] = [[a * k]]$
            $[[a * k]] \times 10 = [[10 * a * k]]$
    misconceptions:
    - name: multiplies the tens as if they were ones
      answer: '[[a * k]]'
      feedback: That is $[[a]] \times [[k]]$. You need ten times as much.
    - name: multiplies only tens by tens and ones by ones
      answer: '[[100 * t * k]]'
      feedback: That is $[[10 * t]] \times [[10 * k]]$. Multiply the [[u]] by [[10 * k]] too.

- id: multiply_two_digits_grid
  name: Two digits by two digits, with a grid
  template:
    count: 10
    variables: ['t in 2..5', 'u in 2..8', 't2 in 1..3', 'u2 in 2..7', 'a = 10 * t + u', 'b = 10 * t2 + u2']
    task:
      observables:
      - parents: multiply_two_digits
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            Work out $[[a]] \times [[b]]$. The grid may help.

            | × | [[10 * t]] | [[u]] |
            |---|---|---|
            | **[[10 * t2]]** | ? | ? |
            | **[[u2]]** | ? | ? |
          key: '[[a * b]]'
          hint: For each box, multiply the number above by the number on the left. Then add all four.
          solution: &grid |
            Work out $[[a]] \times [[b]]$ in four parts.

            | × | [[10 * t]] | [[u]] |
            |---|---|---|
            | **[[10 * t2]]** | [[100 * t * t2]] | [[10 * u * t2]] |
            | **[[u2]]** | [[10 * t * u2]] | [[u * u2]] |

            $[[100 * t * t2]] + [[10 * u * t2]] + [[10 * t * u2]] + [[u * u2]] = [[a * b]]$
    misconceptions:
    - &two_parts
      name: multiplies only tens by tens and ones by ones
      answer: '[[100 * t * t2 + u * u2]]'
      feedback: There are four parts. You also need $[[10 * t]] \times [[u2]]$ and $[[u]] \times [[10 * t2]]$.
    - &tens_as_ones
      name: multiplies the tens as if they were ones
      answer: '[[a * (t2 + u2)]]'
      feedback: The tens digit of [[b]] is worth [[10 * t2]]. Multiply by [[10 * t2]], not by [[t2]].

- id: multiply_two_digits_story
  name: Two digits by two digits, in a story
  template:
    count: 10
    variables:
    - t in 3..7
    - u in 3..9
    - t2 in 2..4
    - u2 in 4..9
    - a = 10 * t + u
    - b = 10 * t2 + u2
    - story; question from
      A hall has [[b]] rows with [[a]] seats in each row; How many seats are there? |
      A farmer plants [[b]] rows of [[a]] trees; How many trees is that? |
      There are [[a]] beads on each necklace; How many beads are on [[b]] necklaces? |
      A crate holds [[a]] oranges; How many oranges are in [[b]] crates?
    task:
      observables:
      - parents: multiply_two_digits
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: '[[story]]. [[question]]'
          key: '[[a * b]]'
          hint: Split both numbers into tens and ones, and draw a grid.
          solution: *grid
    misconceptions:
    - *two_parts
    - *tens_as_ones
    - name: adds instead of multiplying
      answer: '[[a + b]]'
      feedback: There are [[b]] lots of [[a]], so multiply.

- id: divide_by_digit_small
  name: Divide a two-digit number
  template:
    count: 10
    variables:
    - k in 2..6
    - q in 13..floor(99 / k)
    - a = q * k
    - t = digit(a, 10)
    - big = 10 * floor(q / 10) * k
    conditions: ['t % k > 0', 'q % 10 > 1']
    task:
      observables:
      - parents: divide_by_digit
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \div [[k]]$.'
          key: '[[q]]'
          hint: Split [[a]] into [[big]] and the rest. Divide each part by [[k]].
          solution: |
            $[[a]] = [[big]] + [[a - big]]$

            $[[big]] \div [[k]] = [[big / k]]$
            $[[a - big]] \div [[k]] = [[q % 10]]$

            $[[big / k]] + [[q % 10]] = [[q]]$
    misconceptions:
    - name: does not carry what is left over when dividing
      answer: '[[10 * floor(t / k) + floor(a % 10 / k)]]'
      feedback: After dividing the tens, [[10 * (t % k)]] is left over. Put it with the ones.

- id: divide_by_digit_remainder
  name: Find what is left over
  template:
    count: 10
    variables:
    - k in 4..9
    - t in 2..7
    - u in 2..9
    - r in 1..k - 1
    - q = 10 * t + u
    - a = q * k + r
    - things, holders from pens, packs | apples, bags | cakes, boxes | roses, bunches
    conditions: ['a > 100']
    task:
      observables:
      - parents: divide_by_digit
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            [[a]] [[things]] are put into [[holders]] of [[k]], making as many [[holders]] as possible.

            How many [[things]] are left over?
          key: '[[r]]'
          hint: Divide [[a]] by [[k]]. What is the remainder?
          solution: |
            [[10 * t]] [[holders]] use [[10 * t * k]] [[things]]. That leaves [[a - 10 * t * k]].

            [[u]] more [[holders]] use [[u * k]]. That leaves [[r]].

            So $[[a]] \div [[k]]$ is [[q]], with **[[r]]** left over.
    misconceptions:
    - name: mixes up the quotient and the remainder
      answer: '[[q]]'
      feedback: That is the number of [[holders]]. How many [[things]] are left after making them?
    - name: leaves a remainder that is too big
      answer: '[[r + k]]'
      feedback: There are enough to make one more. A remainder must be less than [[k]].
    - name: gives the number needed for another group
      answer: '[[k - r]]'
      feedback: That is how many more you would need to make another. How many are left over?

- id: divide_by_digit_share
  name: Share a three-digit number
  template:
    count: 10
    variables:
    - k in 3..6
    - q in 112..floor(999 / k)
    - a = q * k
    - h = digit(a, 100)
    - tens = 10 * (h % k) + digit(a, 10)
    - ones = 10 * (tens % k) + a % 10
    - things, takers from books, schools | cups, cafés | bricks, builders | seeds, gardeners
    - places = list(1, 10, 100)
    conditions: ['h % k > 0', 'tens % k > 0']
    task:
      observables:
      - parents: divide_by_digit
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: '[[k : capital]] [[takers]] share [[a]] [[things]] equally. How many [[things]] does each get?'
          key: '[[q]]'
          hint: Share the hundreds first. Change any that are left into tens.
          solution: |
            - Hundreds: $[[h]] \div [[k]]$ is **[[digit(q, 100)]]**, with [[h % k]] left.
            - Tens: $[[tens]] \div [[k]]$ is **[[digit(q, 10)]]**, with [[tens % k]] left.
            - Ones: $[[ones]] \div [[k]]$ is **[[q % 10]]**.

            $[[a]] \div [[k]] = [[q]]$
    misconceptions:
    - name: does not carry what is left over when dividing
      answer: '[[sum(floor(floor(a / places) % 10 / k) * places)]]'
      feedback: After sharing the hundreds, [[100 * (h % k)]] is left over. Carry it to the tens.
    - name: multiplies instead of dividing
      answer: '[[a * k]]'
      feedback: Each gets only a part of the [[a]], so divide.

- id: divide_by_digit_zero
  name: Divide with a zero in the answer
  template:
    count: 10
    variables:
    - k in 4..9
    - h in 3..9
    - u in 2..9
    - q = 100 * h + u
    - a = q * k
    task:
      observables:
      - parents: divide_by_digit
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: 'Work out $[[a]] \div [[k]]$.'
          key: '[[q]]'
          hint: Start with [[h * k]] hundreds. Multiply your answer by [[k]] to check it.
          solution: |
            $[[100 * h * k]] \div [[k]] = [[100 * h]]$
            $[[u * k]] \div [[k]] = [[u]]$

            $[[100 * h]] + [[u]] = [[q]]$

            The answer has no tens, so a 0 holds that place.
    misconceptions:
    - name: leaves out a zero that holds a place
      answer: '[[10 * h + u]]'
      feedback: There are too few tens to divide by [[k]], so write 0 in the tens place of your answer.
    - name: does not carry what is left over when dividing
      answer: '[[100 * h + floor(a % 10 / k)]]'
      when: u * k > 9
      feedback: There are too few tens to divide by [[k]]. Carry them to the ones, to make [[u * k]].
