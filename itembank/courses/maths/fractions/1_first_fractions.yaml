# First fractions: equal fractions, comparing, mixed numbers, and counting parts of one size.
proficiencies:
- id: equivalent_fractions
  name: Find equivalent fractions
  stage: 4
  part_of: fractions
  standard: 4.NF.A.1
  usually_requires: factors_multiples
  claims: {yes: 'Can write a fraction with a different denominator, and simplify one.'}
  lesson: |
    The top of a fraction is its **numerator**. The bottom is its **denominator**.

    **Equivalent** fractions show the same amount.

    ```figure
    fraction bar 2/3 as 2/3, 8/12 as 8/12
    ```

    Each third is cut into 4. So multiply the top **and** the bottom by 4.

    $$\frac{2}{3} = \frac{2 \times 4}{3 \times 4} = \frac{8}{12}$$

    To **simplify**, go the other way. Divide the top and the bottom by the same number.
- id: compare_fractions
  name: Compare fractions
  stage: 4
  part_of: fractions
  standard: 4.NF.A.2
  usually_requires: equivalent_fractions
  claims: {yes: Can tell which of two or more fractions is greater.}
  lesson: |
    The more parts you cut a whole into, the smaller each part is. So $\frac{1}{8}$ is less than $\frac{1}{4}$.

    Which is greater, $\frac{3}{4}$ or $\frac{5}{8}$? Make the parts the same size: $\frac{3}{4} = \frac{6}{8}$.

    ```figure
    fraction bar 3/4 as 3/4, 5/8 as 5/8
    ```

    6 eighths is more than 5 eighths, so $\frac{3}{4} > \frac{5}{8}$.
- id: add_like_fractions
  name: Add and subtract like fractions
  stage: 4
  part_of: fractions
  standard: 4.NF.B.3.a
  usually_requires: equivalent_fractions
  claims: {yes: Can add and subtract fractions that have the same denominator.}
  lesson: |
    **Like** fractions have the same denominator (bottom number). Their parts are the same size, so you can count them.

    ```figure
    number line from 0 to 1 step 1/8 labels at 0, 3/8, 5/8, 1
    jump 0 to 3/8 as 3/8
    jump 3/8 to 5/8 as 2/8
    ```

    3 eighths and 2 eighths make 5 eighths: $\frac{3}{8} + \frac{2}{8} = \frac{5}{8}$. The denominator stays the same.

    To subtract from one whole, think of it as 8 eighths.

    $$1 - \frac{5}{8} = \frac{8}{8} - \frac{5}{8} = \frac{3}{8}$$
- id: mixed_numbers
  name: Use mixed numbers
  stage: 4
  part_of: fractions
  standard: 4.NF.B.3.b
  usually_requires: add_like_fractions
  claims: {yes: 'Can change a mixed number to an improper fraction, and back.'}
  lesson: |
    A **mixed number**, like $2\frac{3}{4}$, has wholes and a fraction. An **improper fraction**, like $\frac{11}{4}$, counts all the parts.

    ```figure
    fraction pie 11/4
    ```

    2 wholes are 8 quarters. 3 more make 11 quarters. So $2\frac{3}{4} = \frac{11}{4}$.

    To go back, divide. $11 \div 4$ is 2 wholes, with 3 quarters left over.
- id: fraction_times_whole
  name: Multiply a fraction by a whole number
  stage: 4
  part_of: fractions
  standard: 4.NF.B.4.b
  usually_requires: [add_like_fractions, mixed_numbers]
  claims: {yes: Can multiply a fraction by a whole number.}
  lesson: |
    $3 \times \frac{2}{5}$ means 3 lots of 2 fifths. That is 6 fifths.

    ```figure
    number line from 0 to 2 step 1/5 labels 1
    jump 0 to 2/5 as 2/5
    jump 2/5 to 4/5 as 2/5
    jump 4/5 to 6/5 as 2/5
    ```

    Multiply only the numerator (top number). The parts stay the same size.

    $$3 \times \frac{2}{5} = \frac{6}{5} = 1\frac{1}{5}$$

task_models:
- id: equivalent_fractions_bars
  name: Match a shaded bar
  template:
    count: 10
    variables: ['b in 2..6', 'k in 2..4', 'a in 1..b - 1', 'd = b * k']
    conditions: ['d <= 12', 'd != 9', 'gcd(a, b) = 1', 'a * k != 8 or d != 12']
    task:
      observables:
      - parents: equivalent_fractions
        difficulty: easy
        question:
          type: number
          prompt: |
            What number goes in the box? Use the bars to help.

            $$[[a/b : tex]] = \frac{\square}{[[d]]}$$

            ```figure
            fraction bar [[a]]/[[b]], 0/[[d]]
            ```
          key: '[[a*k]]'
          form: whole_number
          hint: How many parts of the bottom bar would you shade to match the top bar?
          solution: |
            Each big part is the same as [[k]] small parts.

            ```figure
            fraction bar [[a]]/[[b]], [[a*k]]/[[d]]
            ```

            $[[a]] \times [[k]] = [[a*k]]$, so $[[a/b : tex]] = \frac{[[a*k]]}{[[d]]}$.
    misconceptions:
    - &adds_the_same
      name: adds the same number to the top and bottom
      answer: '[[a + d - b]]'
      feedback: Adding the same number changes the amount. Multiply the top and the bottom by the same number.
    - name: changes the denominator but not the numerator
      answer: '[[a]]'
      feedback: The parts are smaller now, so you need more of them.

- id: equivalent_fractions_missing
  name: Find the missing denominator
  template:
    count: 10
    variables: ['b in 3, 4, 5, 6, 8, 10', 'a in 2..b - 1', 'k in 2..6']
    conditions: ['gcd(a, b) = 1', 'b * k <= 40']
    task:
      observables:
      - parents: equivalent_fractions
        difficulty: medium
        question:
          type: number
          prompt: |
            What number goes in the box?

            $$[[a/b : tex]] = \frac{[[a*k]]}{\square}$$
          key: '[[b*k]]'
          form: whole_number
          hint: What do you multiply [[a]] by to get [[a*k]]?
          solution: |
            The top is multiplied by [[k]]. Do the same to the bottom.

            $$\frac{[[a]] \times [[k]]}{[[b]] \times [[k]]} = \frac{[[a*k]]}{[[b*k]]}$$
    misconceptions:
    - {<<: *adds_the_same, answer: '[[b + a*k - a]]'}
    - name: changes the numerator but not the denominator
      answer: '[[b]]'
      feedback: There are more parts, so each must be smaller. Multiply the bottom too.

- id: equivalent_fractions_simplify
  name: Simplify a fraction
  template:
    count: 10
    variables: ['b in 3, 4, 5, 6, 8', 'a in 2..b - 1', 'k in 4, 6, 8, 9', 'p = min(prime_factors(k))']
    conditions: ['gcd(a, b) = 1', 'b * k <= 48']
    task:
      observables:
      - parents: equivalent_fractions
        difficulty: hard
        question:
          type: number
          prompt: 'Simplify $\frac{[[a*k]]}{[[b*k]]}$ as far as you can.'
          key: '[[a/b]]'
          hint: Find a number that divides both [[a*k]] and [[b*k]]. Then see if you can divide again.
          solution: |
            The greatest number that divides both is [[k]].

            $$\frac{[[a*k]] \div [[k]]}{[[b*k]] \div [[k]]} = [[a/b : tex]]$$
    misconceptions:
    - &stops_simplifying
      name: stops simplifying too soon
      answer: '[[a*k/p]]/[[b*k/p]]'
      feedback: That is a good start. You can divide the top and the bottom again.
    - {<<: *stops_simplifying, answer: '[[a*p]]/[[b*p]]', when: k != p * p}
    - name: changes the numerator but not the denominator
      answer: '[[a]]/[[b*k]]'
      feedback: Divide the bottom by the same number as the top.

- id: compare_fractions_numerators
  name: Compare fractions with the same numerator
  template:
    count: 10
    variables:
    - word, other from greatest, smallest | smallest, greatest
    - a in 1..3
    - drawn in 4 different draws of 3, 4, 5, 6, 8, 10, 12
    - ds = sorted(drawn)
    - best = if(word = "greatest", min(ds), max(ds))
    - worst = min(ds) + max(ds) - best
    conditions: ['a < min(ds)']
    task:
      observables:
      - parents: compare_fractions
        difficulty: easy
        question:
          type: choice
          prompt: Which fraction is the **[[word]]**?
          options:
          - $\frac{[[a]]}{[[item(ds, 1)]]}$
          - $\frac{[[a]]}{[[item(ds, 2)]]}$
          - $\frac{[[a]]}{[[item(ds, 3)]]}$
          - $\frac{[[a]]}{[[item(ds, 4)]]}$
          key: $\frac{[[a]]}{[[best]]}$
          hint: Think of sharing a cake. What happens to each piece when more people share it?
          solution: |
            Each fraction has [[a]] [[plural(a, "part", "parts")]]. The more parts in the whole, the smaller each part is.

            ```figure
            fraction bar [[a]]/[[item(ds, 1)]] as [[a]]/[[item(ds, 1)]], [[a]]/[[item(ds, 2)]] as [[a]]/[[item(ds, 2)]], [[a]]/[[item(ds, 3)]] as [[a]]/[[item(ds, 3)]], [[a]]/[[item(ds, 4)]] as [[a]]/[[item(ds, 4)]]
            ```

            So $\frac{[[a]]}{[[best]]}$ is the [[word]].
    misconceptions:
    - name: thinks a bigger denominator makes a bigger fraction
      answer: $\frac{[[a]]}{[[worst]]}$
      feedback: That one is the [[other]]. A bigger bottom number means smaller parts.

- id: compare_fractions_story
  name: Find who went furthest
  template:
    count: 10
    variables:
    - first, second, third from Asha, Ben, Mei | Omar, Lena, Kofi | Yuki, Ana, Sam | Ben, Zara, Ivan | Mei, Tomas, Asha
    - verb from walk | run | swim
    - m in 8, 10, 12, 20
    - n in m/2 + 1..m - 2
    - best = (n + 1) / m
    - near = n / m
    - simple in 1/2, 1/3, 2/3, 3/4, 1/4
    conditions:
    - denominator(near) > denominator(best) and numerator(near) > numerator(best)
    - simple < near and denominator(simple) < denominator(best) and m % denominator(simple) = 0
    task:
      observables:
      - parents: compare_fractions
        difficulty: medium
        question:
          type: choice
          prompt: Three friends [[verb]] these distances. Who goes the furthest?
          key: '[[first]]: $[[best : tex]]$ km'
          hint: Write all three fractions with the denominator [[m]].
          solution: |
            Give them all the same denominator, [[m]].

            [[third]] goes $\frac{[[simple*m]]}{[[m]]}$ km, [[second]] goes $\frac{[[n]]}{[[m]]}$ km and [[first]] goes $\frac{[[n + 1]]}{[[m]]}$ km.

            So [[first]] goes the furthest.
    misconceptions:
    - &only_numerators
      name: compares only the numerators
      answer: '[[second]]: $[[near : tex]]$ km'
      feedback: The parts are different sizes. Make the denominators the same, then compare the top numbers.
    - name: compares only the denominators
      answer: '[[third]]: $[[simple : tex]]$ km'
      feedback: That fraction has the biggest parts, but the number of parts matters too.

- id: compare_fractions_box
  name: Make a comparison true
  template:
    count: 10
    variables:
    - word, symbol, way, side from greatest, <, -1, less | smallest, >, 1, more
    - b in 3..6
    - k in 2..4
    - a in 2..b - 1
    - d = b * k
    conditions: ['gcd(a, b) = 1', 'd <= 20', 'a*k + 1 < d']
    task:
      observables:
      - parents: compare_fractions
        difficulty: hard
        question:
          type: number
          prompt: |
            What is the **[[word]]** whole number that can go in the box?

            $$\frac{\square}{[[d]]} [[symbol]] [[a/b : tex]]$$
          key: '[[a*k + way]]'
          form: whole_number
          hint: 'First write $[[a/b : tex]]$ with the denominator [[d]].'
          solution: |
            $[[a/b : tex]] = \frac{[[a*k]]}{[[d]]}$, so the number in the box must be [[side]] than [[a*k]].

            The [[word]] whole number that works is [[a*k + way]].
    misconceptions:
    - {<<: *only_numerators, answer: '[[a + way]]'}
    - name: gives an equal fraction
      answer: '[[a*k]]'
      feedback: That makes the two fractions equal. The first must be [[side]] than the second.

- id: add_like_fractions_add
  name: Add like fractions
  template:
    count: 10
    variables: ['d in 5, 6, 8, 10, 12', 'a in 1..d - 2', 'b in 1..d - 1 - a']
    conditions: ['a != b', 'a + b != 5 or d != 8']
    task:
      observables:
      - parents: add_like_fractions
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $\frac{[[a]]}{[[d]]} + \frac{[[b]]}{[[d]]}$.'
          key: '[[a + b]]/[[d]]'
          hint: The parts are all the same size. How many are there altogether?
          solution: |
            Add the top numbers. The parts stay the same size.

            ```figure
            fraction bar [[a + b]]/[[d]]
            ```

            $$\frac{[[a]]}{[[d]]} + \frac{[[b]]}{[[d]]} = \frac{[[a + b]]}{[[d]]}$$
    misconceptions:
    - name: adds the denominators
      answer: '[[a + b]]/[[2*d]]'
      feedback: The bottom number tells you the size of the parts. It stays the same when you add.

- id: add_like_fractions_missing
  name: Find the missing fraction
  template:
    count: 10
    variables: ['d in 5, 6, 8, 10, 12', 'c in 3..d - 1', 'a in 1..c - 1']
    conditions: ['c != 2 * a']
    task:
      observables:
      - parents: add_like_fractions
        difficulty: medium
        question:
          type: number
          prompt: |
            What fraction goes in the box?

            $$\frac{[[a]]}{[[d]]} + \square = \frac{[[c]]}{[[d]]}$$
          key: '[[c - a]]/[[d]]'
          hint: You have [[a]] [[plural(a, "part", "parts")]]. How many more make [[c]]? What size are they?
          solution: |
            Subtract to find what is missing. The parts stay the same size.

            $$\frac{[[c]]}{[[d]]} - \frac{[[a]]}{[[d]]} = \frac{[[c - a]]}{[[d]]}$$
    misconceptions:
    - name: adds instead of subtracting
      answer: '[[a + c]]/[[d]]'
      feedback: The total is already there. Subtract to find the missing part.
    - name: leaves out the denominator
      answer: '[[c - a]]'
      feedback: That is the number of parts. Write the bottom number too, to show their size.

- id: add_like_fractions_left
  name: Find the fraction that is left
  template:
    count: 10
    variables:
    - who, verb, thing from Asha, reads, book | Omar, paints, fence | Lena, digs, garden | Kofi, knits, scarf
    - d in 5, 6, 8, 10, 12
    - a in 1..d - 2
    - b in 1..d - 1 - a
    - left = d - a - b
    conditions: ['a != b', 'left != a', 'left != b']
    task:
      observables:
      - parents: add_like_fractions
        difficulty: hard
        question:
          type: number
          prompt: >
            [[who]] [[verb]] $\frac{[[a]]}{[[d]]}$ of a [[thing]] on Monday and $\frac{[[b]]}{[[d]]}$ of it on Tuesday.
            What fraction of the [[thing]] is left to do?
          key: '[[left]]/[[d]]'
          hint: The whole [[thing]] is $\frac{[[d]]}{[[d]]}$. How much is done so far?
          solution: |
            Done: $\frac{[[a]]}{[[d]]} + \frac{[[b]]}{[[d]]} = \frac{[[a + b]]}{[[d]]}$

            Left: $\frac{[[d]]}{[[d]]} - \frac{[[a + b]]}{[[d]]} = \frac{[[left]]}{[[d]]}$
    misconceptions:
    - name: stops before the last step
      answer: '[[a + b]]/[[d]]'
      feedback: That is how much is done. Take it away from one whole to find what is left.
    - name: adds the denominators
      answer: '[[2*d - a - b]]/[[2*d]]'
      feedback: When you add the two days, the bottom number stays [[d]].

- id: mixed_numbers_pies
  name: Read a mixed number from a picture
  template:
    count: 10
    variables: ['d in 3, 4, 5, 6, 8', 'w in 1..3', 'a in 1..d - 1']
    conditions: ['gcd(a, d) = 1']
    task:
      observables:
      - parents: mixed_numbers
        difficulty: easy
        question:
          type: number
          prompt: |
            Each circle is one whole. How much is shaded? Give a mixed number.

            ```figure
            fraction pie [[w*d + a]]/[[d]]
            ```
          key: '[[w + a/d : mixed]]'
          hint: Count the full circles. Then find the fraction of the last circle that is shaded.
          solution: |
            [[w]] whole [[plural(w, "circle is", "circles are")]] shaded, and $[[a/d : tex]]$ of another.

            That makes $[[w + a/d : mixed_tex]]$.
    misconceptions:
    - name: treats all the shapes as one whole
      answer: '[[w*d + a]]/[[(w + 1)*d]]'
      feedback: One circle is one whole, so more than 1 is shaded. The bottom number counts the parts in one circle.
    - name: gives an improper fraction for a mixed number
      answer: '[[w + a/d]]'
      feedback: That is the right amount. Now write it as wholes and a fraction.

- id: mixed_numbers_to_improper
  name: Change a mixed number to a fraction
  template:
    count: 10
    variables: ['d in 3, 4, 5, 6, 8, 10', 'w in 2..6', 'a in 1..d - 1']
    conditions: ['gcd(a, d) = 1']
    task:
      observables:
      - parents: mixed_numbers
        difficulty: medium
        question:
          type: number
          prompt: 'Write $[[w + a/d : mixed_tex]]$ as an improper fraction.'
          key: '[[w + a/d]]'
          hint: One whole is $\frac{[[d]]}{[[d]]}$. How many parts are in [[w]] wholes?
          solution: |
            [[w]] wholes have $[[w]] \times [[d]] = [[w*d]]$ parts.

            $$\frac{[[w*d]]}{[[d]]} + [[a/d : tex]] = [[w + a/d : tex]]$$
    misconceptions:
    - name: adds the whole number to the numerator
      answer: '[[w + a]]/[[d]]'
      feedback: Each whole is [[d]] parts, not 1 part. Multiply [[w]] by [[d]] first.
    - name: forgets the fraction part
      answer: '[[w*d]]/[[d]]'
      feedback: That is just the [[w]] wholes. Add the extra [[plural(a, "part", "parts")]] too.
    - name: puts the whole number in front of the numerator
      answer: '[[10*w + a]]/[[d]]'
      when: d != 10
      feedback: Each whole is [[d]] parts, not 10 parts. Multiply [[w]] by [[d]] first.

- id: mixed_numbers_story
  name: Put parts together into wholes
  template:
    count: 10
    variables:
    - thing, things from pizza, pizzas | cake, cakes | melon, melons | pie, pies
    - d in 3, 4, 5, 6, 8
    - w in 2..7
    - a in 1..d - 1
    - n = w*d + a
    conditions: ['gcd(a, d) = 1', 'a != w']
    task:
      observables:
      - parents: mixed_numbers
        difficulty: hard
        question:
          type: number
          prompt: >
            A café sells [[n]] slices of [[thing]]. Each slice is $[[1/d : tex]]$ of a [[thing]].
            How many [[things]] is that? Give a mixed number.
          key: '[[n/d : mixed]]'
          hint: '[[d]] slices make one whole [[thing]]. How many wholes can you make?'
          solution: |
            $[[n]] \div [[d]]$ is [[w]], with [[a]] left over. That is [[w]] whole [[things]] and [[a]] [[plural(a, "slice", "slices")]].

            $$[[n/d : tex]] = [[n/d : mixed_tex]]$$
    misconceptions:
    - name: swaps the wholes and the remainder
      answer: '[[a]] [[w]]/[[d]]'
      when: w < d
      feedback: The number of wholes goes in front. The slices left over go on top of the fraction.
    - name: drops the remainder
      answer: '[[w]]'
      feedback: Those are the whole [[things]]. Write what is left over as a fraction.
    - name: gives an improper fraction for a mixed number
      answer: '[[n/d]]'
      feedback: That is the right amount. Now write it as wholes and a fraction.

- id: fraction_times_whole_jumps
  name: Multiply a unit fraction on a number line
  template:
    count: 10
    variables: ['d in 4, 5, 6, 8, 10', 'n in 2..d - 1']
    task:
      observables:
      - parents: fraction_times_whole
        difficulty: easy
        question:
          type: number
          prompt: |
            Work out $[[n]] \times [[1/d : tex]]$. The line shows the first jump.

            ```figure
            number line from 0 to 1 step 1/[[d]] labels 1
            jump 0 to 1/[[d]] as 1/[[d]]
            ```
          key: '[[n]]/[[d]]'
          hint: Where are you after [[n]] of these jumps?
          solution: |
            Each jump is 1 part out of [[d]]. So [[n]] jumps are [[n]] parts out of [[d]].

            $$[[n]] \times [[1/d : tex]] = \frac{[[n]]}{[[d]]}$$
    misconceptions:
    - &multiplies_both
      name: multiplies the top and the bottom
      answer: '[[n]]/[[n*d]]'
      feedback: That is equal to the fraction you started with. Multiply only the top number.
    - name: multiplies the denominator instead of the numerator
      answer: '1/[[n*d]]'
      feedback: That makes the part smaller. You need more parts of the same size.
    - &writes_beside
      name: adds instead of multiplying
      answer: '[[n + 1/d : mixed]]'
      feedback: That is [[n]] wholes and the fraction. You need [[n]] lots of the fraction.

- id: fraction_times_whole_multiply
  name: Multiply a fraction by a whole number
  template:
    count: 10
    variables: ['d in 3, 4, 5, 6, 8, 10', 'a in 2..d - 1', 'n in 2..7']
    conditions: ['gcd(a, d) = 1', 'n % d != 0', 'n * a <= 35']
    task:
      observables:
      - parents: fraction_times_whole
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[n]] \times [[a/d : tex]]$.'
          key: '[[n*a]]/[[d]]'
          hint: You have [[n]] lots of [[a]] parts. Does the size of the parts change?
          solution: |
            Multiply the top number. The parts stay the same size.

            $$\frac{[[n]] \times [[a]]}{[[d]]} = \frac{[[n*a]]}{[[d]]}$$
    misconceptions:
    - {<<: *multiplies_both, answer: '[[n*a]]/[[n*d]]'}
    - {<<: *writes_beside, answer: '[[n + a/d : mixed]]'}

- id: fraction_times_whole_story
  name: Multiply a fraction in a story
  template:
    count: 10
    variables:
    - thing, things, stuff, unit from cake, cakes, flour, kg | flag, flags, cloth, m | bow, bows, ribbon, m | pot, pots, clay, kg
    - d in 3, 4, 5, 8, 10
    - a in 2..d - 1
    - n in 3..9
    conditions: ['gcd(n * a, d) = 1', 'n * a > d', 'n * a <= 40']
    task:
      observables:
      - parents: fraction_times_whole
        difficulty: hard
        question:
          type: number
          prompt: >
            One [[thing]] needs $[[a/d : tex]]$ [[unit]] of [[stuff]].
            How much [[stuff]] do [[n]] [[things]] need? Give a mixed number.
          key: '[[n*a/d : mixed]] [[unit]]'
          hint: 'Find [[n]] lots of $[[a/d : tex]]$. Then see how many wholes that makes.'
          solution: |
            $$[[n]] \times [[a/d : tex]] = [[n*a/d : tex]]$$

            $[[n*a]] \div [[d]]$ is [[floor(n*a/d)]], with [[n*a % d]] left over. They need $[[n*a/d : mixed_tex]]$ [[unit]].
    misconceptions:
    - {<<: *multiplies_both, answer: '[[n*a]]/[[n*d]]'}
    - {<<: *writes_beside, answer: '[[n + a/d : mixed]]'}
    - name: gives an improper fraction for a mixed number
      answer: '[[n*a/d]]'
      feedback: That is the right amount. Now write it as wholes and a fraction.
