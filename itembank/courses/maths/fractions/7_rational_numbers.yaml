# Rational numbers: fractions as decimals, negative fractions and decimals, and recurring decimals.
proficiencies:
- id: fractions_to_decimals
  name: Change fractions to decimals
  stage: 7
  part_of: fractions
  standard: 7.NS.A.2.d
  usually_requires: [fraction_as_division, divide_decimals]
  claims: {yes: 'Can divide to write a fraction as a decimal, and tell whether it ends or recurs.'}
  lesson: |
    A fraction is a division. Divide the top by the bottom, with zeros after the point as you need them.

    $$\frac{3}{8} = 3.000 \div 8 = 0.375$$

    That decimal ends. But if a remainder comes back, the digits **recur**: they repeat for ever.

    $$\frac{2}{11} = 2 \div 11 = 0.181818…$$

    If you can make the denominator 10 or 100, that is quicker: $\frac{7}{20} = \frac{35}{100} = 0.35$.
- id: signed_fractions
  name: Use negative fractions and decimals
  stage: 7
  part_of: fractions
  standard: 7.NS.A.3
  usually_requires: [multiply_divide_integers, divide_fractions]
  claims: {yes: 'Can add, subtract, multiply and divide positive and negative fractions and decimals.'}
  lesson: |
    The rules for signs are the same as for whole numbers. To add a positive number, move right.

    ```figure
    number line from -1 to 1 step 1/4 labels at -1, -3/4, -1/4, 0, 1
    jump -3/4 to -1/4 as +1/2
    ```

    $$-\frac{3}{4} + \frac{1}{2} = -\frac{3}{4} + \frac{2}{4} = -\frac{1}{4}$$

    To add a negative number, move left. To subtract a negative number, move right.

    When you multiply or divide, two signs that are the same give a positive answer. Different signs give a negative one.

    $$-\frac{1}{2} \times \frac{3}{5} = -\frac{3}{10}$$
- id: recurring_decimals
  name: Change recurring decimals to fractions
  stage: 8
  part_of: fractions
  standard: 8.NS.A.1
  usually_requires: [fractions_to_decimals, two_step_equations]
  claims: {yes: Can write a recurring decimal as a fraction.}
  lesson: |
    In a **recurring** decimal, some digits repeat for ever. Books show this with dots or a bar above those digits.

    Let $x = 0.141414…$ Two digits repeat, so multiply by 100.

    $$100x = 14.141414…$$

    Subtract $x$. The repeating parts are the same, so they cancel.

    $$99x = 14$$

    So $x = \frac{14}{99}$. If just one digit repeats, multiply by 10 instead.

task_models:
- id: fractions_to_decimals_hundredths
  name: Change a fraction to tenths or hundredths
  template:
    count: 10
    variables: ['d in 4, 5, 20, 25, 50', 'a in 1..min(d - 1, 19)', 'm = if(d = 5, 10, 100)']
    conditions: ['gcd(a, d) = 1', 'a/d != 7/20']
    task:
      observables:
      - parents: fractions_to_decimals
        difficulty: easy
        question:
          type: number
          prompt: 'Write $[[a/d : tex]]$ as a decimal.'
          key: '[[a/d : decimal]]'
          hint: Find an equivalent fraction with the denominator [[m]].
          solution: |
            Multiply the top and the bottom by [[m/d]].

            $$[[a/d : tex]] = \frac{[[a*m/d]]}{[[m]]} = [[a/d : decimal]]$$
    misconceptions:
    - &bar_as_point
      name: reads the fraction bar as a decimal point
      answer: '[[a]].[[d]]'
      feedback: The fraction bar means divide. This fraction is less than 1, so its decimal is too.
    - &numerator_after_point
      name: writes the numerator after the point
      answer: 0.[[a]]
      feedback: That ignores the denominator. Divide [[a]] by [[d]].

- id: fractions_to_decimals_divide
  name: Divide to get a decimal that ends
  template:
    count: 10
    variables: ['d in 8, 8, 40', 'a in 1..min(3*d, 23) step 2', 'x = a/d']
    conditions: ['gcd(a, d) = 1', 'x != 3/8']
    task:
      observables:
      - parents: fractions_to_decimals
        difficulty: medium
        question:
          type: number
          prompt: 'Write $[[x : tex]]$ as a decimal. Do not round it.'
          key: '[[x : decimal]]'
          hint: Divide [[a]] by [[d]]. Write zeros after the point, and go on until there is no remainder.
          solution: |
            Divide the top by the bottom. [[a]] is [[1000*a : grouped]] thousandths, and $[[1000*a : grouped]] \div [[d]] = [[1000*x]]$.

            [[1000*x]] thousandths is [[x : decimal]].
    misconceptions:
    - {<<: *bar_as_point, feedback: 'The fraction bar means divide. Work out $[[a]] \div [[d]]$.'}
    - name: stops dividing too soon
      answer: '[[floor(100*x)/100 : decimal]]'
      feedback: There is still a remainder. Write another zero, and divide once more.
    - name: writes the remainder after a decimal point
      answer: '[[floor(x)]].[[a % d]]'
      feedback: The remainder is not the decimal part. Change it to tenths, and keep dividing by [[d]].

- id: fractions_to_decimals_recurs
  name: Pick the fraction that recurs
  template:
    count: 10
    variables:
    - x in 5/6, 1/6, 4/9, 7/9, 5/12, 7/12, 2/15, 4/15, 3/11, 2/7
    - d in 6, 12, 15
    - a in 3..d - 3 step 3
    - long in 3/8, 5/8, 7/8, 3/16
    - odd in 2/5, 4/5, 7/25, 9/25
    task:
      observables:
      - parents: fractions_to_decimals
        difficulty: hard
        question:
          type: choice
          prompt: Which fraction gives a decimal that **never ends**?
          key: '$[[x : tex]]$'
          hint: Simplify any that you can. Then divide, and watch for a remainder that comes back.
          solution: |
            Three of them end: $\frac{[[a]]}{[[d]]} = [[a/d : decimal]]$, $[[long : tex]] = [[long : decimal]]$ and $[[odd : tex]] = [[odd : decimal]]$.

            But $[[x : tex]] = [[floor(x * 10^6) / 10^6 : 6dp]]…$ There is always a remainder, so it recurs.
    misconceptions:
    - name: judges the denominator before simplifying
      answer: $\frac{[[a]]}{[[d]]}$
      feedback: 'Simplify it first. It is $[[a/d : tex]]$, which is [[a/d : decimal]].'
    - name: stops dividing too soon
      answer: '$[[long : tex]]$'
      feedback: 'Keep dividing. This one is long, but it ends. It is [[long : decimal]].'
    - name: thinks every odd denominator recurs
      answer: '$[[odd : tex]]$'
      feedback: '[[denominator(odd)]] goes into 100, so this one ends. It is [[odd : decimal]].'

- id: fractions_to_decimals_digit
  name: Find a far digit of a recurring decimal
  template:
    count: 10
    variables:
    - d in 11, 11, 33
    - a in 3..10
    - n in 10, 15, 20, 25, 30, 35
    - block = 99 * a / d
    - first = digit(block, 10)
    - second = digit(block, 1)
    conditions: ['gcd(a, d) = 1']
    task:
      observables:
      - parents: fractions_to_decimals
        difficulty: hard
        question:
          type: number
          prompt: 'Change $[[a/d : tex]]$ to a decimal. What is the [[n : ordinal]] digit after the point?'
          key: '[[if(n % 2, first, second)]]'
          form: whole_number
          hint: Divide [[a]] by [[d]] until the digits repeat. Which digit is in the odd places, and which in the even?
          solution: |
            $[[a]] \div [[d]] = [[floor(a/d * 10^6) / 10^6 : 6dp]]…$

            The odd places hold [[first]] and the even places hold [[second]].

            [[n]] is [[if(n % 2, "odd", "even")]], so the digit is [[if(n % 2, first, second)]].
    misconceptions:
    - name: miscounts the places in a repeating pattern
      answer: '[[if(n % 2, second, first)]]'
      feedback: That is the other repeating digit. Count from the point. The 1st digit is [[first]] and the 2nd is [[second]].

- id: signed_fractions_temperature
  name: Add a decimal to a negative temperature
  template:
    count: 10
    variables: ['a in 11..79', 'b in 15..95 step 5', 'x = -a/10', 'y = b/10']
    conditions: ['a % 10 != 0', 'b % 10 != 0', 'abs(a - b) > 5', '(a - b) % 10 != 0']
    task:
      observables:
      - parents: signed_fractions
        difficulty: easy
        question:
          type: number
          form: decimal
          prompt: 'The temperature is $[[x : decimal]]$ °C. It rises by $[[y : decimal]]$ °C. What is it now?'
          key: '[[x + y : decimal]] °C'
          hint: Sketch a number line. Does the temperature get past zero?
          solution: |
            It needs to rise by [[-x : decimal]] to reach zero. It rises by [[abs(x + y) : decimal]] [[if(b > a, "more", "less")]] than that.

            $[[x : decimal]] + [[y : decimal]] = [[x + y : decimal]]$ °C
    misconceptions:
    - name: moves the wrong way on the number line
      answer: '[[x - y : decimal]]'
      feedback: That is colder. A rise moves up the number line, towards zero and maybe past it.
    - name: ignores a minus sign
      answer: '[[y - x : decimal]]'
      feedback: The temperature starts below zero, not above it.
    - &wrong_sign
      name: gets the size right but the sign wrong
      answer: '[[-x - y : decimal]]'
      feedback: The size is right. Check which side of zero you finish on.

- id: signed_fractions_add
  name: Add and subtract negative fractions
  template:
    count: 10
    variables:
    - b in 2..6
    - d in 3, 4, 5, 6, 8
    - a in 1..b - 1
    - c in 1..d - 1
    - op, s, t, u from +, -1, 1, 1 | -, -1, -1, -1 | -, -1, 1, -1 | +, 1, -1, 1
    - m = lcm(b, d)
    - x = s * a/b
    - y = t * c/d
    - step = u * y
    - total = x + step
    conditions: ['b != d', 'm <= 24', 'gcd(a, b) = 1', 'gcd(c, d) = 1']
    task:
      observables:
      - parents: signed_fractions
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[x : tex]] [[op]] [[y : tex]]$.'
          key: '[[total]]'
          hint: Give both fractions the same denominator. Then work with the numerators and their signs.
          solution: |
            Give both fractions the denominator [[m]]. The numerators are then $[[x*m]]$ and $[[y*m]]$.

            $[[x*m]] [[op]] [[y*m]] = [[total*m]]$, so the answer is $[[if(total < 0, "-", "")]]\frac{[[abs(total)*m]]}{[[m]]} [[if(denominator(total) < m, "=", "")]] [[if(denominator(total) < m, total, "") : tex]]{}$.
    misconceptions:
    - name: moves the wrong way on the number line
      answer: '[[x - step]]'
      feedback: '[[if(u > 0, "Adding", "Subtracting")]] a [[if(t > 0, "positive", "negative")]] number moves you to the [[if(step > 0, "right", "left")]].'
    - {<<: *wrong_sign, answer: '[[-total]]'}
    - name: ignores a minus sign
      answer: '[[step - x]]'
      when: s < 0
      feedback: The first fraction is negative, so start below zero.

- id: signed_fractions_missing
  name: Undo multiplying by a negative fraction
  template:
    count: 10
    variables:
    - x in -1/2, -2/3, -3/4, -2/5, -3/5, -5/6, -3/2, -4/3
    - size in 1/2, 1/3, 2/3, 1/4, 3/4, 2/5, 4/5, 5/6, 3/8
    - s in -1, 1
    - y = s * size
    - result = x * y
    conditions: ['result % 1 != 0', 'denominator(result) <= 12', 'x != y']
    task:
      observables:
      - parents: signed_fractions
        difficulty: hard
        question:
          type: number
          prompt: |
            What fraction goes in the box?

            $$[[x : tex]] \times \square = [[result : tex]]$$
          key: '[[y]]'
          hint: Divide to undo the multiplying. Decide on the sign first.
          solution: |
            Divide $[[result : tex]]$ by $[[x : tex]]$. The signs are [[if(s > 0, "the same", "different")]], so the answer is [[if(s > 0, "positive", "negative")]].

            $$[[result : tex]] \times [[1/x : tex]] = [[y : tex]]$$
    misconceptions:
    - name: gets the size right but the sign wrong
      answer: '[[-y]]'
      feedback: The size is right. A negative times a [[if(s > 0, "negative is positive", "positive is negative")]], so check your sign.
    - name: repeats the operation instead of undoing it
      answer: '[[x * result]]'
      feedback: 'To undo multiplying, divide. Turn $[[x : tex]]$ upside down first.'
    - name: divides the wrong way round
      answer: '[[1/y]]'
      feedback: 'Divide the result by $[[x : tex]]$, not the other way round.'

- id: recurring_decimals_one
  name: Finish the working for one repeating digit
  template:
    count: 10
    variables: ['w in 0, 0, 1, 2', 'a in 1..8', 'top = 9*w + a', 'who from Leila | Jonas | Priya | Diego']
    task:
      observables:
      - parents: recurring_decimals
        difficulty: easy
        question:
          type: number
          prompt: |
            [[who]] writes this. The [[a]]s go on for ever.

            $$x = [[w]].[[1111*a]]…$$

            $$10x = [[10*w + a]].[[1111*a]]…$$

            Finish the working. What is $x$ as a fraction?
          key: '[[top/9]]'
          form: number
          hint: Subtract the first line from the second. What happens to the digits after the point?
          solution: |
            Subtract the first line from the second. The repeating parts cancel.

            $9x = [[10*w + a]] - [[w]] = [[top]]$, so $x = \frac{[[top]]}{9} [[if(top % 3 = 0, "=", "")]] [[if(top % 3 = 0, top/9, "") : tex]]{}$.
    misconceptions:
    - &as_if_it_ends
      name: treats a recurring decimal as if it ends
      answer: '[[10*w + a]]/10'
      feedback: That is exactly [[w]].[[a]], which ends. Subtract the two lines to remove the repeating part.
    - name: subtracts on only one side
      answer: '[[10*w + a]]/9'
      when: w > 0
      feedback: Take the whole of $x$ from both sides. That includes the [[w]] before the point.

- id: recurring_decimals_two
  name: Change a decimal with two repeating digits
  template:
    count: 10
    variables: ['n in 12..96 step 3']
    conditions: ['n % 11 != 0', 'n % 10 != 0']
    task:
      observables:
      - parents: recurring_decimals
        difficulty: medium
        question:
          type: number
          prompt: 'In $0.[[10101*n]]…$ the digits [[n]] repeat for ever. Write this number as a fraction in its simplest form.'
          key: '[[n/99]]'
          hint: Call the number $x$. What must you multiply it by to move one whole repeat in front of the point?
          solution: |
            Let $x = 0.[[101*n]]…$ Then $100x = [[n]].[[101*n]]…$

            Subtract: $99x = [[n]]$.

            $$x = \frac{[[n]]}{99} = [[n/99 : tex]]$$
    misconceptions:
    - {<<: *as_if_it_ends, answer: '[[n]]/100', feedback: 'That is exactly 0.[[n]], which ends. Call the number $x$, and work out $100x - x$.'}
    - name: stops simplifying too soon
      answer: '[[n]]/99'
      feedback: That has the right value. Now divide the top and the bottom by a common factor.
    - name: uses 9 for any repeating block
      answer: '[[n]]/9'
      feedback: Two digits repeat, so multiply by 100. Then $100x - x = 99x$.

- id: recurring_decimals_late
  name: Change a decimal that repeats after one digit
  template:
    count: 10
    variables: ['a in 1..8', 'b in 1..8', 'n = 10*a + b', 'top = n - a']
    conditions: ['a != b']
    task:
      observables:
      - parents: recurring_decimals
        difficulty: hard
        question:
          type: number
          prompt: 'In $0.[[a]][[1111*b]]…$ only the [[b]] repeats for ever. Write this number as a fraction.'
          key: '[[top/90]]'
          hint: Call the number $x$. Write down $10x$ and $100x$, and compare the digits after the point.
          solution: |
            Call the number $x$. Then $100x = [[n]].[[111*b]]…$ and $10x = [[a]].[[111*b]]…$

            Subtract: $90x = [[n]] - [[a]] = [[top]]$.

            $$x = \frac{[[top]]}{90} [[if(gcd(top, 90) > 1, "=", "")]] [[if(gcd(top, 90) > 1, top/90, "") : tex]]$$
    misconceptions:
    - name: treats every digit as repeating
      answer: '[[n]]/99'
      feedback: That is 0.[[10101*n]]… Here the [[a]] comes only once.
    - {<<: *as_if_it_ends, answer: '[[n]]/100', feedback: 'That is exactly 0.[[n]], which ends. Work out $100x - 10x$ to remove the repeating part.'}
    - name: subtracts on only one side
      answer: '[[n]]/90'
      feedback: When you take away $10x$, take the [[a]] before its point from [[n]] too.
