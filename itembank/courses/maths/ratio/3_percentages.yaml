# Percentages
proficiencies:
- id: meaning_of_percent
  name: Write a percentage
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3.c
  usually_requires: [tenths_hundredths, equivalent_fractions]
  claims: {yes: Can write a fraction or a decimal as a percentage.}
  lesson: |
    Per cent means "out of 100". Here 35 of the 100 squares are shaded.

    ```figure
    fraction grid 35/100
    rows 10
    ```

    $35\% = \frac{35}{100} = 0.35$

    To write a fraction as a percentage, make its denominator 100. For 7 out of 20, multiply both numbers by 5.

    $\frac{7}{20} = \frac{35}{100} = 35\%$
- id: percent_of_amount
  name: Find a percentage of an amount
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3.c
  usually_requires: [meaning_of_percent, fraction_of_amount]
  claims: {yes: Can find a percentage of an amount.}
  lesson: |
    The whole amount is 100%. So 50% is $\frac{1}{2}$ of it, 25% is $\frac{1}{4}$ and 10% is $\frac{1}{10}$.

    Build other percentages from these. To find 35% of 80, start with 10%.

    ```figure
    bar model
    bar 10 parts of 8
    total 80
    ```

    - 10% is $80 \div 10 = 8$.
    - 30% is $3 \times 8 = 24$.
    - 5% is half of 8, which is 4.

    So 35% of 80 is $24 + 4 = 28$.
- id: find_the_whole
  name: Find the whole from a percentage
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3.c
  usually_requires: [percent_of_amount]
  claims: {yes: Can find the whole amount from a part and its percentage.}
  lesson: |
    30% of a number is 18. What is the number?

    All of the number is 100%. Go down to an easy percentage, then up to 100%.

    | 30% | 10% | 100% |
    |---|---|---|
    | 18 | 6 | 60 |

    10% is $18 \div 3 = 6$, so 100% is $10 \times 6 = 60$.

    Check: 30% of 60 is 18.

task_models:
- id: meaning_of_percent_grid
  name: Percentage of a grid that is shaded
  template:
    count: 10
    variables:
    - d, rows from 10, 2 | 20, 4 | 50, 5
    - a in 1..d - 1
    conditions: ['2*a != d']
    task:
      observables:
      - parents: meaning_of_percent
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            This grid has [[d]] equal parts. What percentage of it is shaded?

            ```figure
            fraction grid [[a]]/[[d]]
            rows [[rows]]
            ```
          key: '[[100*a/d]]%'
          hint: The whole grid is 100%. What percentage is one part?
          solution: |
            [[a]] of the [[d]] parts [[plural(a, "is", "are")]] shaded. Multiply both numbers by [[100/d]].

            $\frac{[[a]]}{[[d]]} = \frac{[[100*a/d]]}{100} = [[100*a/d]]\%$
    misconceptions:
    - &takes_count
      name: gives the count for the percentage
      answer: '[[a]]'
      feedback: That is out of [[d]]. A percentage is out of 100.
    - name: answers for the other part
      answer: '[[100 - 100*a/d]]'
      feedback: That is the part that is not shaded. Count the shaded parts.

- id: meaning_of_percent_decimal
  name: Write a decimal as a percentage
  template:
    count: 10
    variables:
    - kind in 1..4
    - n in 2..9
    - p = if(kind = 1, 10*n, if(kind = 2, n, if(kind = 3, 100 + 10*n, 10*n + 5)))
    task:
      observables:
      - parents: meaning_of_percent
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Write [[p/100 : decimal]] as a percentage.'
          key: '[[p]]%'
          hint: How many hundredths is it?
          solution: '$[[p/100 : decimal]] = \frac{[[p]]}{100} = [[p]]\%$'
    misconceptions:
    - name: mixes up tenths and hundredths
      answer: '[[if(kind = 2, 10*p, p/10) : decimal]]'
      feedback: A percentage counts hundredths. One tenth is 10%, and one hundredth is 1%.
    - name: only adds a % sign
      answer: '[[p/100 : decimal]]'
      feedback: One whole is 100%, so multiply the decimal by 100.

- id: meaning_of_percent_rest
  name: The rest as a percentage
  template:
    count: 10
    variables:
    - things, state from seats, taken | eggs, brown | apples, ripe | tickets, sold | tiles, blue
    - d in 20, 25, 25, 200, 300
    - k in 2..18
    - p = if(d = 25, 4*k, 5*k)
    - a = p*d/100
    conditions: ['p != 50']
    task:
      observables:
      - parents: meaning_of_percent
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: There are [[d]] [[things]], and [[d - a]] of them are [[state]]. What percentage are **not** [[state]]?
          key: '[[p]]%'
          hint: Find how many are not [[state]]. Write that as a fraction of all the [[things]].
          solution: |
            $[[d]] - [[d - a]] = [[a]]$ are not [[state]].

            $\frac{[[a]]}{[[d]]} = \frac{[[p]]}{100} = [[p]]\%$
    misconceptions:
    - *takes_count
    - name: answers for the other part
      answer: '[[100 - p]]'
      feedback: That is the percentage that are [[state]]. Now find the rest.
    - name: takes the whole to be 100 things
      answer: '[[100 - d + a]]'
      when: d < 100
      feedback: There are [[d]] [[things]], not 100. Change the count to a percentage before you take it from 100.

- id: percent_of_amount_simple
  name: 10%, 20%, 25% or 50% of an amount
  template:
    count: 10
    variables: ['p in 10, 20, 25, 50', 'd = 100/p', 'k in 3..18', 'n = k*d']
    conditions: ['n != 100', 'n > p']
    task:
      observables:
      - parents: percent_of_amount
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: Find [[p]]% of [[n]].
          key: '[[k]]'
          hint: What fraction is the same as [[p]]%?
          solution: |
            $[[p]]\% = \frac{[[p]]}{100} = \frac{1}{[[d]]}$

            $[[n]] \div [[d]] = [[k]]$
    misconceptions:
    - name: divides by the percentage
      answer: '[[n/p : decimal]]'
      when: p != 10
      feedback: '[[p]]% is not $\frac{1}{[[p]]}$. It is $\frac{[[p]]}{100}$. Simplify that fraction first.'
    - name: treats the percentage as an amount
      answer: '[[n - p]]'
      feedback: '[[p]]% means [[p]] out of every 100. It does not mean take away [[p]].'

- id: percent_of_amount_build
  name: Build a percentage from 10% and 5%
  template:
    count: 10
    variables:
    - p in 15, 35, 45, 65, 85
    - n in 40..280 step 20
    - unit from kg | m | g | km
    - tens = (p - 5)/10
    conditions: ['n != 100']
    task:
      observables:
      - parents: percent_of_amount
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: Find [[p]]% of [[n]] [[unit]].
          key: '[[p*n/100]] [[unit]]'
          hint: Find 10% first. Halve that to find 5%.
          solution: |
            10% is $[[n]] \div 10 = [[n/10]]$. Halve it: 5% is [[n/20]].

            [[p]]% is $[[tens]] \times [[n/10]] + [[n/20]] = [[p*n/100]]$ [[unit]].
    misconceptions:
    - name: divides by the percentage
      answer: '[[tens*n/10 + n/5]]'
      feedback: To find 5%, do not divide by 5. Find 10% and halve it.
    - name: treats the percentage as an amount
      answer: '[[tens*n/10 + 5]]'
      feedback: 5% of [[n]] is not 5. Find 10% and halve it.
    - name: forgets to divide by 100
      answer: '[[p*n]]'
      feedback: That is more than the whole amount. [[p]]% means [[p]] hundredths, so divide by 100 too.

- id: percent_of_amount_rest
  name: How many are left after two percentages
  template:
    count: 10
    variables:
    - place, things, first, second, third from park, trees, oaks, pines, birches | farm, animals, sheep, goats, cows | shop, flowers, roses, tulips, lilies | library, new books, novels, comics, poetry books
    - n in 120, 140, 160, 180, 200, 240, 300, 400
    - p in 20..50 step 10
    - q in 15, 25, 35
    - r = 100 - p - q
    task:
      observables:
      - parents: percent_of_amount
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            A [[place]] has [[n]] [[things]]. Of these, [[p]]% are [[first]] and [[q]]% are [[second]]. The rest are [[third]].

            How many [[third]] are there?
          key: '[[n*r/100]]'
          hint: All the [[things]] make 100%. What percentage are [[third]]?
          solution: |
            $100 - [[p]] - [[q]] = [[r]]$, so [[r]]% are [[third]].

            10% of [[n]] is [[n/10]], so 5% is [[n/20]].

            [[r]]% is $[[r/5]] \times [[n/20]] = [[n*r/100]]$.
    misconceptions:
    - name: gives the percentage, not the amount
      answer: '[[r]]'
      feedback: That is the percentage that are [[third]]. Now find [[r]]% of [[n]].
    - name: treats the percentage as an amount
      answer: '[[n - p - q]]'
      feedback: '[[p]]% of [[n]] is not [[p]] [[things]]. It is [[p]] out of every 100.'
    - name: answers for the other part
      answer: '[[n - n*r/100]]'
      feedback: That is the [[first]] and [[second]] together. Find how many are left.

- id: find_the_whole_bar
  name: The whole from one part of a bar
  template:
    count: 10
    variables: ['p in 10, 20, 25, 50', 'd = 100/p', 'a in 3..15']
    conditions: ['a != p']
    task:
      observables:
      - parents: find_the_whole
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            [[p]]% of a number is [[a]]. What is the number?

            ```figure
            bar model
            bar [[a]], [[d - 1]] parts of [[a]] hidden
            total ?
            ```
          key: '[[a*d]]'
          hint: Each part of the bar is [[p]]%. The whole bar is 100%.
          solution: |
            [[d]] lots of [[p]]% make 100%.

            $[[d]] \times [[a]] = [[a*d]]$
    misconceptions:
    - &of_the_part
      name: finds the percentage of the part
      answer: '[[a*p/100 : decimal]]'
      feedback: That is [[p]]% of [[a]]. But [[a]] is the part, so the whole is bigger than [[a]].
    - name: multiplies by the percentage
      answer: '[[a*p]]'
      when: p != 10
      feedback: Multiply by the number of parts. How many lots of [[p]]% make 100%?

- id: find_the_whole_story
  name: The whole from a part, in a story
  template:
    count: 10
    variables:
    - start, things, whole, ask from A player won, games, her games, did she play | A pupil has read, pages, a book, does the book have | A shop sold, cakes, its cakes, did it have at first
    - p, unit from 30, 10 | 40, 20 | 60, 20 | 70, 10 | 75, 25 | 80, 20 | 90, 10
    - k in 3..12
    - a = k*p/unit
    - n = k*100/unit
    conditions: ['n != 100']
    task:
      observables:
      - parents: find_the_whole
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: '[[start]] [[a]] [[things]]. That is [[p]]% of [[whole]]. How many [[things]] [[ask]]?'
          key: '[[n]]'
          hint: Find [[unit]]% first. Then find 100%.
          solution: |
            [[p]]% is [[a]], so [[unit]]% is $[[a]] \div [[p/unit]] = [[k]]$.

            100% is $[[100/unit]] \times [[k]] = [[n]]$.
    misconceptions:
    - *of_the_part
    - name: adds on a percentage of the part
      answer: '[[a*(200 - p)/100 : decimal]]'
      feedback: The other [[100 - p]]% is a share of the whole, not of [[a]]. Find [[unit]]% first.
    - name: stops after finding one part
      answer: '[[k]]'
      feedback: That is [[unit]]%. Now find 100%.

- id: find_the_whole_left
  name: The whole from what is left
  template:
    count: 10
    variables:
    - who, does, goods, unit from tailor, uses, cloth, m | baker, uses, flour, kg | farmer, sells, potatoes, kg | builder, uses, sand, kg
    - p, part from 20, 20 | 25, 25 | 30, 10 | 40, 20 | 60, 20 | 70, 10 | 85, 5 | 65, 5
    - k in 3..12
    - a = k*(100 - p)/part
    - n = k*100/part
    conditions: ['n != 100']
    task:
      observables:
      - parents: find_the_whole
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: A [[who]] [[does]] [[p]]% of her [[goods]]. She has [[a]] [[unit]] left. How much did she have at first?
          key: '[[n]] [[unit]]'
          hint: What percentage does she have left?
          solution: |
            She has $100\% - [[p]]\% = [[100 - p]]\%$ left.

            [[part]]% is $[[a]] \div [[(100 - p)/part]] = [[k]]$ [[unit]].

            100% is $[[100/part]] \times [[k]] = [[n]]$ [[unit]].
    misconceptions:
    - name: matches the amount to the wrong percentage
      answer: '[[100*a/p : decimal]]'
      when: 1000*a % p = 0
      feedback: '[[a]] [[unit]] is what is left, so it is not [[p]]%. What percentage is left?'
    - name: adds on a percentage of the part
      answer: '[[a*(100 + p)/100 : decimal]]'
      feedback: The [[p]]% is a share of what she had at first, not of the [[a]] [[unit]] that is left.
    - name: treats the percentage as an amount
      answer: '[[a + p]]'
      feedback: '[[p]]% is not [[p]] [[unit]]. Find what percentage the [[a]] [[unit]] is.'
