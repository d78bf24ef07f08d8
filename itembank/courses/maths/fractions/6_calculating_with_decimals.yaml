# Calculating with decimals: adding, subtracting, multiplying and dividing.
proficiencies:
- id: add_subtract_decimals
  name: Add and subtract decimals
  stage: 5
  part_of: fractions
  standard: 5.NBT.B.7
  usually_requires: [decimal_place_value, subtract_whole]
  claims: {yes: Can add and subtract decimals that have up to two decimal places.}
  lesson: |
    Line up the decimal points, so that tenths are under tenths. Fill empty places with zeros.

    For $5.3 - 1.46$, write 5.3 as 5.30.

    | Ones | Tenths | Hundredths |
    |---|---|---|
    | 5 | 3 | 0 |
    | 1 | 4 | 6 |

    Now work as you do with whole numbers. 530 hundredths take away 146 hundredths is 384 hundredths.

    $$5.30 - 1.46 = 3.84$$
- id: multiply_decimals
  name: Multiply decimals
  stage: 5
  part_of: fractions
  standard: 5.NBT.B.7
  usually_requires: [powers_of_ten, multiply_two_digits]
  claims: {yes: Can multiply a decimal by a whole number or by another decimal.}
  lesson: |
    Multiply as if there were no decimal points. Then make the answer the right size.

    For $1.2 \times 0.3$, start with $12 \times 3 = 36$.

    1.2 is $12 \div 10$, and 0.3 is $3 \div 10$. So divide 36 by 10 twice.

    $$1.2 \times 0.3 = 0.36$$

    Check the size: 1.2 is a little more than 1, so the answer is a little more than 0.3.
- id: divide_decimals
  name: Divide decimals
  stage: 6
  part_of: fractions
  standard: 6.NS.B.3
  usually_requires: [multiply_decimals, long_division]
  claims: {yes: Can divide a decimal by a whole number or by another decimal.}
  lesson: |
    To divide by a whole number, keep each digit in its place. 7.2 is 72 tenths, so $7.2 \div 4$ is 18 tenths, or 1.8.

    To divide by a decimal, first make it a whole number. Multiply **both** numbers by 10 or by 100. The answer stays the same.

    $$7.2 \div 0.04 = 720 \div 4 = 180$$

    The answer is big because 0.04 is small. It fits into 7.2 many times.

task_models:
- id: add_subtract_decimals_tenths
  name: Add tenths
  template:
    count: 10
    variables: ['v in 1..7', 'w in 0..5', 'a in 3..9', 'b in 11 - a..9', 'x = v + a/10', 'y = w + b/10']
    task:
      observables:
      - parents: add_subtract_decimals
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] + [[y : decimal]]$.'
          key: '[[x + y : decimal]]'
          form: decimal
          hint: Add the tenths first. Ten tenths make one whole.
          solution: |
            The tenths: $[[a/10 : decimal]] + [[b/10 : decimal]] = [[(a + b)/10 : decimal]]$

            The ones: $[[v]] + [[w]] = [[v + w]]$

            Altogether that is [[x + y : decimal]].
    misconceptions:
    - name: treats each side of the point as a whole number
      answer: '[[v + w]].[[a + b]]'
      feedback: '[[a + b]] tenths is more than one whole. Carry that whole to the ones.'
    - name: forgets to carry
      answer: '[[x + y - 1 : decimal]]'
      feedback: The tenths make one more whole. Add it to the ones.

- id: add_subtract_decimals_subtract
  name: Subtract decimals of different lengths
  template:
    count: 10
    variables: ['v in 4..9', 'w in 1..v - 2', 'a in 1..9', 't in 1..9', 'h in 1..9', 'x = v + a/10', 'y = w + t/10 + h/100']
    conditions: ['a != t']
    task:
      observables:
      - parents: add_subtract_decimals
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] - [[y : decimal]]$.'
          key: '[[x - y : decimal]]'
          form: decimal
          hint: Line up the decimal points. Fill the empty place with a zero.
          solution: |
            Write [[x : decimal]] as [[x : 2dp]]. In hundredths, $[[100*x]] - [[100*y]] = [[100*(x - y)]]$.

            $$[[x : 2dp]] - [[y : decimal]] = [[x - y : decimal]]$$
    misconceptions:
    - name: brings down the last digit without subtracting
      answer: '[[x - y + 2*h/100 : decimal]]'
      feedback: 'Write [[x : decimal]] as [[x : 2dp]]. You must exchange a tenth to take away the hundredths.'
    - name: takes the smaller digit from the larger
      answer: '[[v - w + abs(a - t)/10 + h/100 : decimal]]'
      when: a < t
      feedback: You cannot swap the digits round. Exchange when the top digit is too small.
    - name: mixes up tenths and hundredths
      answer: '[[v + a/100 - y : decimal]]'
      feedback: 'The [[a]] in [[x : decimal]] is in the tenths place. Write [[x : 2dp]], not [[v + a/100 : 2dp]].'

- id: add_subtract_decimals_story
  name: Add, then subtract, in a story
  template:
    count: 10
    variables:
    - who, stuff, unit from tailor, cloth, m | baker, flour, kg | builder, wire, m | potter, clay, kg
    - n in 8, 10, 12, 15
    - v in 1..3
    - a in 2..9
    - b in 105..395
    - x = v + a/10
    - y = b/100
    conditions: ['b % 10 != 0']
    task:
      observables:
      - parents: add_subtract_decimals
        difficulty: hard
        question:
          type: number
          prompt: >
            A [[who]] has [[n]] [[unit]] of [[stuff]]. She uses [[x : decimal]] [[unit]], and then another [[y : decimal]] [[unit]].
            How much is left?
          key: '[[n - x - y : decimal]] [[unit]]'
          form: decimal
          hint: Find how much she uses altogether. Write every number with two decimal places.
          solution: |
            Used: $[[x : 2dp]] + [[y : 2dp]] = [[x + y : 2dp]]$

            Left: $[[n : 2dp]] - [[x + y : 2dp]] = [[n - x - y : 2dp]]$ [[unit]]
    misconceptions:
    - name: stops before the last step
      answer: '[[x + y : decimal]]'
      feedback: That is how much she uses. Take it from [[n]] to find what is left.
    - name: mixes up tenths and hundredths
      answer: '[[n - v - a/100 - y : decimal]]'
      feedback: 'The [[a]] in [[x : decimal]] is in the tenths place. Write [[x : 2dp]], not [[v + a/100 : 2dp]].'
    - name: subtracts only the whole numbers
      answer: '[[n - floor(x + y) + (x + y) % 1 : decimal]]'
      feedback: 'The part after the point must be taken away too. Write [[n]] as [[n : 2dp]], and exchange.'

- id: multiply_decimals_whole
  name: Multiply a decimal by a whole number
  template:
    count: 10
    variables: ['w in 0..3', 'a in 2..9', 'n in 3..8', 'x = w + a/10']
    conditions: ['a * n > 10', 'a * n % 10 != 0']
    task:
      observables:
      - parents: multiply_decimals
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] \times [[n]]$.'
          key: '[[x*n : decimal]]'
          form: decimal
          hint: '[[x : decimal]] is [[10*x]] tenths. How many tenths are in [[n]] lots of that?'
          solution: |
            [[x : decimal]] is [[10*x]] tenths, and $[[10*x]] \times [[n]] = [[10*x*n]]$.

            [[10*x*n]] tenths is [[x*n : decimal]].
    misconceptions:
    - name: treats each side of the point as a whole number
      answer: '[[w*n]].[[a*n]]'
      feedback: '[[a*n]] tenths is more than one whole. Carry the wholes to the ones place.'
    - name: leaves out the decimal point
      answer: '[[10*x*n]]'
      feedback: That is the number of tenths. Divide it by 10.

- id: multiply_decimals_both
  name: Multiply two decimals
  template:
    count: 10
    variables: ['a in 2, 3, 4, 6, 7, 8, 9, 12, 13, 15, 21, 24', 'b in 2..9', 'x = a/10', 'y = b/10']
    conditions: ['a >= b', 'a * b != 36']
    task:
      observables:
      - parents: multiply_decimals
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] \times [[y : decimal]]$.'
          key: '[[x*y : decimal]]'
          form: decimal
          hint: Start with $[[a]] \times [[b]]$. What size of part is a tenth of a tenth?
          solution: |
            $[[a]] \times [[b]] = [[a*b]]$. Tenths times tenths make hundredths.

            [[a*b]] hundredths is [[x*y : decimal]].
    misconceptions:
    - name: gives too few decimal places
      answer: '[[x*y*10 : decimal]]'
      feedback: Both numbers are in tenths, so divide [[a*b]] by 10 twice.
    - name: leaves out the decimal point
      answer: '[[a*b]]'
      feedback: That is the number of hundredths. Divide it by 100.

- id: multiply_decimals_cost
  name: Find the cost of a weight
  template:
    count: 10
    variables:
    - food from Apples | Grapes | Tomatoes | Plums | Beans
    - price in 2.2, 2.4, 2.6, 2.8, 3.2, 3.4, 3.5, 4.2, 4.5
    - mass in 1.2, 1.3, 1.4, 1.5, 1.6, 2.4, 2.5
    task:
      observables:
      - parents: multiply_decimals
        difficulty: hard
        question:
          type: number
          prompt: '[[food]] cost €[[price : money]] for one kilogram. How much do [[mass : decimal]] kg cost?'
          key: '€[[price*mass : money]]'
          hint: Multiply without the decimal points. Then estimate, to see where the point goes.
          solution: |
            $[[10*price]] \times [[10*mass]] = [[100*price*mass]]$, so $[[price : decimal]] \times [[mass : decimal]] = [[price*mass : decimal]]$.

            They cost €[[price*mass : money]].
    misconceptions:
    - name: gives too few decimal places
      answer: '[[10*price*mass : money]]'
      feedback: 'Estimate first. [[floor(mass) + 1]] kg would cost only €[[price*(floor(mass) + 1) : money]].'
    - name: multiplies the wholes and the fractions separately
      answer: '[[floor(price)*floor(mass) + (price % 1)*(mass % 1) : money]]'
      feedback: Every part of one number must multiply every part of the other. Start with $[[10*price]] \times [[10*mass]]$.
    - name: adds instead of multiplying
      answer: '[[price + mass : money]]'
      feedback: 'Each kilogram costs €[[price : money]], so multiply by the number of kilograms.'

- id: divide_decimals_whole
  name: Divide a decimal by a whole number
  template:
    count: 10
    variables: ['n in 3..8', 'q in 12..39', 'x = n*q/10']
    conditions: ['q % 10 != 0', 'x % 1 != 0']
    task:
      observables:
      - parents: divide_decimals
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] \div [[n]]$.'
          key: '[[q/10 : decimal]]'
          form: decimal
          hint: '[[x : decimal]] is [[10*x]] tenths. Share the tenths into [[n]] equal groups.'
          solution: |
            [[x : decimal]] is [[10*x]] tenths, and $[[10*x]] \div [[n]] = [[q]]$.

            [[q]] tenths is [[q/10 : decimal]].
    misconceptions:
    - name: leaves out the decimal point
      answer: '[[q]]'
      feedback: That is the number of tenths. Divide it by 10.
    - name: does not carry what is left over when dividing
      answer: '[[floor(x/n) + floor(x % 1 * 10 / n)/10 : decimal]]'
      when: floor(x) % n != 0
      feedback: Some ones are left over. Change them into tenths, and share those too.

- id: divide_decimals_both
  name: Divide by a decimal
  template:
    count: 10
    variables: ['k in 10, 100', 'b in 2..9', 'n in 3..16', 'y = b/k', 'x = n*b/(1000/k)', 'q = x/y']
    conditions: ['n * b % 10 != 0']
    task:
      observables:
      - parents: divide_decimals
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] \div [[y : decimal]]$.'
          key: '[[q : decimal]]'
          hint: Multiply both numbers by the same amount, so that you divide by a whole number.
          solution: |
            Multiply both numbers by [[k]]. The answer stays the same.

            $$[[x*k : decimal]] \div [[b]] = [[q : decimal]]$$
    misconceptions:
    - &scales_one
      name: scales the divisor but not the other number
      answer: '[[x/b : decimal]]'
      feedback: 'You changed [[y : decimal]] to [[b]]. Multiply [[x : decimal]] by [[k]] too.'
    - name: ignores the decimal points
      answer: '[[n]]'
      feedback: Multiply both numbers by the same amount. Here that is [[k]].

- id: divide_decimals_story
  name: Divide by a decimal in a story
  template:
    count: 10
    variables:
    - stuff, thing, things from soup, bowl, bowls | juice, cup, cups | oil, bottle, bottles | milk, glass, glasses
    - b in 15, 25, 35, 45
    - k = 100
    - q in 6..24 step 2
    - y = b/k
    - x = q * y
    conditions: ['x > 1', 'x % 1 != 0']
    task:
      observables:
      - parents: divide_decimals
        difficulty: hard
        question:
          type: number
          prompt: >
            A cook has [[x : decimal]] litres of [[stuff]]. Each [[thing]] holds [[y : decimal]] litres.
            How many [[things]] can he fill?
          key: '[[q]]'
          form: whole_number
          hint: 'How many times does [[y : decimal]] fit into [[x : decimal]]? Make both into whole numbers in the same way.'
          solution: |
            Divide [[x : decimal]] by [[y : decimal]]. First multiply both numbers by 100.

            $[[100*x]] \div [[b]] = [[q]]$, so he can fill [[q]] [[things]].
    misconceptions:
    - *scales_one
    - name: ignores the decimal points
      answer: '[[q/10 : decimal]]'
      feedback: 'Multiply both numbers by 100. That turns [[x : decimal]] into [[100*x]].'
    - name: multiplies instead of dividing
      answer: '[[x*y : decimal]]'
      feedback: 'You need how many times [[y : decimal]] fits into [[x : decimal]], so divide.'
