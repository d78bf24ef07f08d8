# Comparing by multiplying, and ratios
proficiencies:
- id: times_as_many
  name: Solve "times as many" problems
  stage: 4
  part_of: ratio
  standard: 4.OA.A.2
  usually_requires: [multiply_by_digit, divide_by_digit]
  claims: {yes: Can multiply or divide to compare two amounts.}
  lesson: |
    "3 times as many" means 3 equal groups. It does not mean 3 more.

    Ana has 5 shells. Ravi has 3 times as many.

    ```figure
    bar model
    Ana: 1 part of 5
    Ravi: 3 parts of 5
    ```

    Ravi has $3 \times 5 = 15$ shells.

    To go back to the smaller amount, divide: $15 \div 3 = 5$.

    To find how many times as many, divide too: $15 \div 5 = 3$.
- id: scaling
  name: Judge the size of a product
  stage: 5
  part_of: ratio
  standard: 5.NF.B.5
  usually_requires: [times_as_many, fraction_of_amount]
  claims: {yes: Can judge the size of a product without working it out.}
  lesson: |
    Multiplying does not always make a number bigger. Look at what you multiply by.

    - By less than 1, it shrinks: $\frac{3}{4} \times 12 = 9$.
    - By 1, it stays the same: $\frac{4}{4} \times 12 = 12$.
    - By more than 1, it grows: $\frac{5}{4} \times 12 = 15$.

    You can compare products too. As 20 is twice 10, $20 \times 47$ is 2 times as big as $10 \times 47$.
- id: write_ratios
  name: Write a ratio
  stage: 6
  part_of: ratio
  standard: 6.RP.A.1
  usually_requires: [times_as_many]
  claims: {yes: 'Can write a ratio in the right order, and tell it from a fraction of the whole.'}
  lesson: |
    A ratio compares two amounts. Here 2 parts are shaded and 3 are not.

    ```figure
    fraction bar 2/5
    ```

    The ratio of shaded to unshaded is 2:3. Say "2 to 3".

    Order matters. The ratio of unshaded to shaded is 3:2.

    There are $2 + 3 = 5$ parts in all, so the **fraction** that is shaded is $\frac{2}{5}$.
- id: equivalent_ratios
  name: Find equivalent ratios
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3.a
  usually_requires: [write_ratios, equivalent_fractions]
  claims: {yes: Can simplify a ratio and find a missing value in equivalent ratios.}
  lesson: |
    Multiply or divide **both** numbers by the same number, and you get an equivalent ratio. These drinks all taste the same.

    | Cups of juice | 2 | 4 | 10 |
    |---|---|---|---|
    | Cups of water | 3 | 6 | 15 |

    Multiply both numbers in 2:3 by 5 to get 10:15. Adding 5 to both would change the taste.

    To **simplify** 12:18, divide both by their highest common factor, 6. You get 2:3.
- id: share_in_ratio
  name: Share in a ratio
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3
  usually_requires: [equivalent_ratios]
  claims: {yes: Can share an amount in a given ratio.}
  lesson: |
    Ana and Ravi share 20 grapes in the ratio 2:3.

    ```figure
    bar model
    Ana: 2 parts of 4
    Ravi: 3 parts of 4
    total 20
    ```

    1. Count the parts: $2 + 3 = 5$.
    2. Find one part: $20 \div 5 = 4$.
    3. Ana gets $2 \times 4 = 8$. Ravi gets $3 \times 4 = 12$.

    Check: $8 + 12 = 20$.

task_models:
- id: times_as_many_larger
  name: Find the larger amount, with bars
  template:
    count: 10
    variables:
    - first, second from Mei, Omar | Kofi, Sara | Lena, Arjun | Yuki, Diego
    - things from shells | stickers | marbles | beads | books
    - a in 4..12
    - k in 3..6
    task:
      observables:
      - parents: times_as_many
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            [[first]] has [[a]] [[things]]. [[second]] has [[k]] times as many. How many does [[second]] have?

            ```figure
            bar model
            [[first]]: [[a]]
            [[second]]: [[k]] parts of [[a]] hidden
            ```
          key: '[[a*k]]'
          hint: Each part of [[second]]'s bar is the same size as [[first]]'s bar.
          solution: |
            [[second]] has [[k]] groups of [[a]].

            $[[k]] \times [[a]] = [[a*k]]$
    misconceptions:
    - name: reads "times as many" as "more"
      answer: '[[a + k]]'
      feedback: That is [[k]] more. "[[k]] times as many" means [[k]] equal groups.
    - name: gives the total of both amounts
      answer: '[[a*k + a]]'
      feedback: That is what they have together. Count only [[second]]'s [[things]].

- id: times_as_many_compare
  name: Find how many times as much
  template:
    count: 10
    variables:
    - big, small, unit, size from tower, tree, m, tall | ship, boat, m, long | ribbon, crayon, cm, long | river, stream, m, wide
    - a in 4..9
    - k in 3..9
    task:
      observables:
      - parents: times_as_many
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: >
            A [[small]] is [[a]] [[unit]] [[size]]. A [[big]] is [[a*k]] [[unit]] [[size]].
            The [[big]] is how many times as [[size]] as the [[small]]?
          key: '[[k]]'
          hint: How many lots of [[a]] make [[a*k]]?
          solution: |
            $[[a*k]] \div [[a]] = [[k]]$

            The [[big]] is [[k]] times as [[size]] as the [[small]].
    misconceptions:
    - name: reads "times as many" as "more"
      answer: '[[a*k - a]]'
      feedback: That is the difference. Find how many times [[a]] fits into [[a*k]].
    - name: multiplies instead of dividing
      answer: '[[a*k*a]]'
      feedback: You know both sizes already. Divide to see how many times one fits into the other.

- id: times_as_many_smaller
  name: Work back to the smaller amount
  template:
    count: 10
    variables:
    - big, small from coat, hat | tent, torch | bike, helmet | desk, lamp | guitar, book
    - a in 12..25
    - k in 3..8
    conditions: ['a*k >= 60']
    task:
      observables:
      - parents: times_as_many
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: A [[big]] costs €[[a*k]]. That is [[k]] times as much as a [[small]]. How much does the [[small]] cost?
          key: €[[a]]
          hint: Which costs less? Draw a bar for each thing.
          solution: |
            Split €[[a*k]] into [[k]] equal parts.

            $[[a*k]] \div [[k]] = [[a]]$, so the [[small]] costs €[[a]].
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[a*k*k]]'
      feedback: The [[small]] costs less than the [[big]]. Divide to go back to the smaller amount.
    - name: reads "times as many" as "more"
      answer: '[[a*k - k]]'
      feedback: That is €[[k]] less. Split €[[a*k]] into [[k]] equal parts instead.

- id: scaling_compare
  name: Compare a product with its number
  template:
    count: 10
    variables:
    - d in 3..9
    - gap in -2, -1, -1, 0, 1, 2
    - a = d + gap
    - n in 23..89
    conditions: ['gcd(a, d) = 1 or a = d']
    task:
      observables:
      - parents: scaling
        difficulty: easy
        question:
          type: choice
          prompt: |
            How big is $\frac{[[a]]}{[[d]]} \times [[n]]$? You do not need to work it out.
          options: ['Less than [[n]]', 'Equal to [[n]]', 'More than [[n]]']
          shuffle: no
          key: '[[if(a < d, "Less than", if(a = d, "Equal to", "More than"))]] [[n]]'
          hint: Compare the fraction with 1.
          solution: >
            $\frac{[[a]]}{[[d]]}$ is [[if(a < d, "less than", if(a = d, "equal to", "more than"))]] 1.
            So the product is [[if(a < d, "less than", if(a = d, "equal to", "more than"))]] [[n]].
    misconceptions:
    - name: thinks multiplying always makes bigger
      answer: More than [[n]]
      when: a <= d
      feedback: A number grows only when you multiply it by more than 1. Is this fraction more than 1?
    - name: thinks a fraction always makes smaller
      answer: Less than [[n]]
      when: a >= d
      feedback: A number shrinks only when you multiply it by less than 1. Is this fraction less than 1?

- id: scaling_products
  name: Compare two products
  template:
    count: 10
    variables: ['a in 4, 5, 6, 7, 8, 9, 12, 15', 'k in 2..6', 'n in 113..489']
    conditions: ['n % 10 != 0']
    task:
      observables:
      - parents: scaling
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            $[[a*k]] \times [[n]]$ is how many times as big as $[[a]] \times [[n]]$?

            You do not need to work them out.
          key: '[[k]]'
          hint: One number is the same in both. Compare the other two.
          solution: |
            Both have [[n]], so compare [[a*k]] with [[a]].

            $[[a*k]] \div [[a]] = [[k]]$, so the first product is [[k]] times as big.
    misconceptions:
    - name: reads "times as many" as "more"
      answer: '[[a*k - a]]'
      feedback: That is the difference between [[a*k]] and [[a]]. How many times does [[a]] fit into [[a*k]]?

- id: scaling_missing
  name: Find a fraction that grows or shrinks a length
  template:
    count: 10
    variables:
    - change, extreme, way from shorter, greatest, -1 | longer, smallest, 1
    - thing from photo | poster | drawing
    - d in 4..12
    - n in 20..60 step 5
    conditions: ['n % d != 0']
    task:
      observables:
      - parents: scaling
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            A [[thing]] is [[n]] cm long. A copy is $\frac{?}{[[d]]}$ times as long.

            The copy is **[[change]]** than the [[thing]]. What is the [[extreme]] whole number that can go on top of the fraction?
          key: '[[d + way]]'
          hint: Which fraction would keep the length the same?
          solution: |
            $\frac{[[d]]}{[[d]]} = 1$ would keep the length the same. A [[change]] copy needs a fraction that is [[if(way > 0, "more", "less")]] than 1.

            The nearest is $\frac{[[d + way]]}{[[d]]}$, so the number is [[d + way]].
    misconceptions:
    - name: does not see that the fraction equals 1
      answer: '[[d]]'
      feedback: $\frac{[[d]]}{[[d]]}$ equals 1, so that copy would be the same length.
    - name: compares with the amount, not with 1
      answer: '[[n + way]]'
      feedback: The length of the [[thing]] does not matter. Compare the fraction with 1.
    - name: thinks multiplying always makes bigger
      answer: '1'
      when: way > 0
      feedback: $\frac{1}{[[d]]}$ is less than 1, so that copy would be shorter.

- id: write_ratios_shaded
  name: Ratio from a shaded bar
  template:
    count: 10
    variables:
    - first, second, flip from shaded, unshaded, 0 | unshaded, shaded, 1
    - a in 1..7
    - b in 2..7
    conditions: ['gcd(a, b) = 1', 'a + b <= 10']
    task:
      observables:
      - parents: write_ratios
        difficulty: easy
        question:
          type: expression
          prompt: |
            Write the ratio of **[[first]]** parts to **[[second]]** parts.

            ```figure
            fraction bar [[if(flip, b, a)]]/[[a + b]]
            ```
          key: '[[a]]:[[b]]'
          hint: Count each kind of part. Which kind does the question name first?
          solution: '[[a]] [[plural(a, "part is", "parts are")]] [[first]] and [[b]] are [[second]]. The ratio is [[a]]:[[b]].'
    misconceptions:
    - &reverses
      name: writes the ratio the wrong way round
      answer: '[[b]]:[[a]]'
      feedback: Order matters. Put the numbers in the same order as in the question.
    - name: mixes up a part and the whole
      answer: '[[a]]:[[a + b]]'
      feedback: '[[a + b]] is all of the parts. The second number counts only the [[second]] parts.'

- id: write_ratios_rest
  name: Ratio from a part and the total
  template:
    count: 10
    variables:
    - place, things, first, second from bowl, pieces of fruit, apples, pears | farm, animals, goats, sheep | garden, trees, oaks, pines | choir, singers, adults, children
    - a in 4..15
    - b in 4..15
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: write_ratios
        difficulty: medium
        question:
          type: expression
          prompt: |
            A [[place]] has [[a + b]] [[things]]. Of these, [[b]] are [[second]]. The rest are [[first]].

            Write the ratio of **[[first]]** to **[[second]]**.
          key: '[[a]]:[[b]]'
          hint: First find how many [[first]] there are.
          solution: |
            There are $[[a + b]] - [[b]] = [[a]]$ [[first]].

            The ratio of [[first]] to [[second]] is [[a]]:[[b]].
    misconceptions:
    - *reverses
    - name: mixes up a part and the whole
      answer: '[[a + b]]:[[b]]'
      feedback: '[[a + b]] is all of the [[things]]. Subtract to find how many are [[first]].'

- id: write_ratios_fraction
  name: Fraction of the whole from a ratio
  template:
    count: 10
    variables:
    - things, first, second from beads, red, blue | tiles, black, white | apples, green, red | roses, pink, yellow
    - a in 1..7
    - b in 2..9
    - pick in 1, 2
    - asked = if(pick = 1, first, second)
    - part = if(pick = 1, a, b)
    conditions: ['gcd(a, b) = 1', 'part > 1']
    task:
      observables:
      - parents: write_ratios
        difficulty: hard
        question:
          type: number
          prompt: |
            Some [[things]] are [[first]] and the rest are [[second]]. The ratio of [[first]] to [[second]] is [[a]]:[[b]].

            What fraction of all the [[things]] are **[[asked]]**?
          key: '[[part/(a + b)]]'
          hint: Draw [[a]] [[first]] and [[b]] [[second]]. How many have you drawn in all?
          solution: |
            There are $[[a]] + [[b]] = [[a + b]]$ parts in all, and [[part]] of them are [[asked]].

            So $[[part/(a + b) : tex]]$ of the [[things]] are [[asked]].
    misconceptions:
    - name: compares part with part, not with the whole
      answer: '[[part]]/[[a + b - part]]'
      feedback: That compares one colour with the other. The denominator must count all the parts.
    - name: answers for the other part
      answer: '[[1 - part/(a + b)]]'
      feedback: That is the fraction for the other colour. Which number in the ratio goes with [[asked]]?

- id: equivalent_ratios_table
  name: Complete a ratio table
  template:
    count: 10
    variables:
    - mix, first, second, unit from drink, Juice, Water, cups | paint, Blue, Yellow, tins | dressing, Vinegar, Oil, spoons | soup, Lentils, Water, cups
    - a in 2..5
    - b in a + 1..9
    - k in 2..6
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: equivalent_ratios
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            This [[mix]] is always mixed in the same ratio. Find the missing number.

            | [[first]] ([[unit]]) | [[second]] ([[unit]]) |
            |---|---|
            | [[a]] | [[b]] |
            | [[a*k]] | ? |
          key: '[[b*k]]'
          hint: What do you multiply [[a]] by to get [[a*k]]?
          solution: |
            $[[a]] \times [[k]] = [[a*k]]$, so multiply [[b]] by [[k]] too.

            $[[b]] \times [[k]] = [[b*k]]$
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[b + a*k - a]]'
      feedback: Adding the same to both changes the mix. Multiply both by the same number.
    - name: does not find the unit rate first
      answer: '[[a*k*b]]'
      feedback: You multiplied by [[a*k]]. Work out $[[a*k]] \div [[a]]$ to see what to multiply by.

- id: equivalent_ratios_simplify
  name: Simplify a ratio
  template:
    count: 10
    variables: ['a in 2..9', 'b in 2..9', 'k in 4, 6, 8, 9, 10', 'p = if(k = 9, 3, 2)']
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: equivalent_ratios
        difficulty: medium
        question:
          type: expression
          prompt: Write the ratio $[[a*k]]:[[b*k]]$ in its simplest form.
          key: '[[a]]:[[b]]'
          form: lowest_terms
          hint: What is the biggest number that divides into both?
          solution: |
            The highest common factor is [[k]]. Divide both numbers by it.

            $[[a*k]] \div [[k]] = [[a]]$ and $[[b*k]] \div [[k]] = [[b]]$

            The simplest form is [[a]]:[[b]].
    misconceptions:
    - name: stops simplifying too soon
      answer: '[[a*k/p]]:[[b*k/p]]'
      feedback: That ratio is equivalent, but both numbers can be divided again.
    - name: stops simplifying too soon
      answer: '[[a*p]]:[[b*p]]'
      when: p*p != k
      feedback: That ratio is equivalent, but both numbers can be divided again.
    - *reverses

- id: equivalent_ratios_missing
  name: Missing number, in two steps
  template:
    count: 10
    variables: ['a in 2..5', 'b in 2..7', 'j in 2..5', 'k in 2..7']
    conditions: ['gcd(a, b) = 1', 'k % j != 0', 'j % k != 0', 'b*j + a*k - a*j > 0', 'b*j % (a*j) != 0']
    task:
      observables:
      - parents: equivalent_ratios
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            These two ratios are equivalent. Find $n$.

            $[[a*j]]:[[b*j]]$ and $[[a*k]]:n$
          key: '[[b*k]]'
          hint: Simplify the first ratio, then scale it up.
          solution: |
            Divide both numbers in [[a*j]]:[[b*j]] by [[j]] to get [[a]]:[[b]].

            Multiply both by [[k]] to get [[a*k]]:[[b*k]]. So $n = [[b*k]]$.
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[b*j + a*k - a*j]]'
      feedback: Equivalent ratios do not keep the same difference. Divide or multiply both numbers by the same number.
    - name: does not simplify before scaling
      answer: '[[b*j*k]]'
      feedback: You multiplied [[b*j]] by [[k]]. Simplify to [[a]]:[[b]] first, then multiply both of those by [[k]].

- id: share_in_ratio_bars
  name: Share with a bar model
  template:
    count: 10
    variables:
    - first, second from Mei, Omar | Kofi, Sara | Lena, Arjun | Yuki, Diego
    - things from grapes | cards | stickers | marbles
    - a in 2..5
    - b in 1..5
    - k in 3..9
    - total = (a + b)*k
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: share_in_ratio
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            [[first]] and [[second]] share [[total]] [[things]] in the ratio [[a]]:[[b]]. How many does [[first]] get?

            ```figure
            bar model
            [[first]]: [[a]] parts
            [[second]]: [[b]] parts
            total [[total]]
            ```
          key: '[[a*k]]'
          hint: Count all the parts. How many [[things]] go in each part?
          solution: |
            There are $[[a]] + [[b]] = [[a + b]]$ parts. One part is $[[total]] \div [[a + b]] = [[k]]$.

            [[first]] gets $[[a]] \times [[k]] = [[a*k]]$.
    misconceptions:
    - name: stops after finding one part
      answer: '[[k]]'
      feedback: That is one part. [[first]] gets [[a]] parts.
    - name: answers for the other part
      answer: '[[b*k]]'
      when: b > 1
      feedback: That is [[second]]'s share. [[first]] is named first, so use the first number in the ratio.
    - name: divides by one number of the ratio
      answer: '[[total/a]]'
      when: total % a = 0
      feedback: Divide by the number of parts in both bars together.

- id: share_in_ratio_mixture
  name: One part of a mixture
  template:
    count: 10
    variables:
    - mix, first, second, unit, size from Green paint, blue, yellow, ml, 10 | A drink, juice, water, ml, 10 | A snack, nuts, raisins, g, 5 | A soil mix, sand, compost, kg, 1
    - a in 1..5
    - b in 2..7
    - m in 2..9
    - k = m*size
    - total = (a + b)*k
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: share_in_ratio
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            [[mix]] is made from [[first]] and [[second]] in the ratio [[a]]:[[b]].

            Find the amount of **[[second]]** in [[total]] [[unit]] of the mixture.
          key: '[[b*k]] [[unit]]'
          hint: How many parts are there in all? Find the size of one part.
          solution: |
            There are $[[a]] + [[b]] = [[a + b]]$ parts. One part is $[[total]] \div [[a + b]] = [[k]]$ [[unit]].

            There are [[b]] parts of [[second]]: $[[b]] \times [[k]] = [[b*k]]$ [[unit]].
    misconceptions:
    - name: divides by one number of the ratio
      answer: '[[total/b]]'
      when: total % b = 0
      feedback: Add both numbers of the ratio to count all the parts. Divide by that.
    - name: stops after finding one part
      answer: '[[k]]'
      feedback: That is one part. There are [[b]] parts of [[second]].
    - name: answers for the other part
      answer: '[[a*k]]'
      when: a > 1
      feedback: That is the amount of [[first]]. Use the second number in the ratio.

- id: share_in_ratio_difference
  name: The total from the difference of two shares
  template:
    count: 10
    variables:
    - first, second from Amara, Luca | Hana, Tariq | Ines, Chen | Noor, Ivan
    - a in 2..5
    - b in a + 2..9
    - k in 3..12
    - gap = (b - a)*k
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: share_in_ratio
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            [[first]] and [[second]] share some money in the ratio [[a]]:[[b]]. [[second]] gets €[[gap]] more than [[first]].

            How much do they share in all?
          key: €[[(a + b)*k]]
          hint: Draw a bar for each person. How many more parts does [[second]] have?
          solution: |
            ```figure
            bar model
            [[first]]: [[a]] parts of [[k]]
            [[second]]: [[b]] parts of [[k]]
            ```

            [[second]] has [[b - a]] more parts, so one part is $€[[gap]] \div [[b - a]] = €[[k]]$.

            There are [[a + b]] parts in all: $[[a + b]] \times €[[k]] = €[[(a + b)*k]]$.
    misconceptions:
    - name: takes the difference for one part
      answer: '[[gap*(a + b)]]'
      feedback: The extra €[[gap]] is [[b - a]] parts, not one. Find one part first.
    - name: gives one share, not the total
      answer: '[[b*k]]'
      feedback: That is [[second]]'s share. Add [[first]]'s share too.
    - name: stops after finding one part
      answer: '[[k]]'
      feedback: That is one part. How many parts are there in all?
