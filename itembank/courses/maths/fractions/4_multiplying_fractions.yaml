# Multiplying fractions: by amounts and by each other, and sharing that gives a fraction.
proficiencies:
- id: fraction_as_division
  name: See a fraction as a division
  stage: 5
  part_of: fractions
  standard: 5.NF.B.3
  usually_requires: [mixed_numbers, divide_by_digit]
  claims: {yes: Can give the answer to a division as a fraction or a mixed number.}
  lesson: |
    4 people share 3 pizzas. Cut each pizza into quarters. Each person gets one quarter of every pizza.

    ```figure
    fraction pie 1/4, 1/4, 1/4
    ```

    That is 3 quarters each, so $3 \div 4 = \frac{3}{4}$. The amount being shared goes on top.

    A remainder can be shared too: $7 \div 3 = \frac{7}{3} = 2\frac{1}{3}$.
- id: fraction_of_amount
  name: Find a fraction of an amount
  stage: 5
  part_of: fractions
  standard: 5.NF.B.4
  usually_requires: [fraction_times_whole, divide_by_digit]
  claims: {yes: Can find a fraction of a number or a quantity.}
  lesson: |
    To find $\frac{3}{5}$ of 20, share 20 into 5 equal parts. Then take 3 of them.

    ```figure
    bar model
    bar 4, 4, 4, 4, 4
    total 20
    ```

    One fifth: $20 \div 5 = 4$

    Three fifths: $3 \times 4 = 12$

    Divide by the denominator, then multiply by the numerator.
- id: multiply_fractions
  name: Multiply fractions
  stage: 5
  part_of: fractions
  standard: 5.NF.B.4
  usually_requires: [fraction_of_amount, mixed_numbers]
  claims: {yes: Can multiply fractions and mixed numbers.}
  lesson: |
    $\frac{1}{3} \times \frac{2}{5}$ means $\frac{1}{3}$ **of** $\frac{2}{5}$. Cut each fifth into 3, and keep one piece from each shaded fifth. That is 2 of the 15 small pieces.

    ```figure
    fraction bar 2/5 as 2/5, 2/15 as 2/15
    ```

    Multiply the numerators, and multiply the denominators.

    $$\frac{1}{3} \times \frac{2}{5} = \frac{1 \times 2}{3 \times 5} = \frac{2}{15}$$

    To multiply a mixed number, change it to an improper fraction first.

task_models:
- id: fraction_as_division_share
  name: Share a few things among more people
  template:
    count: 10
    variables:
    - thing, things from pizza, pizzas | cake, cakes | melon, melons | pancake, pancakes
    - d in 3..10
    - n in 2..d - 1
    conditions: ['gcd(n, d) = 1', 'd != 4']
    task:
      observables:
      - parents: fraction_as_division
        difficulty: easy
        question:
          type: number
          prompt: '[[d]] friends share [[n]] [[things]] equally. What fraction of a [[thing]] does each friend get?'
          key: '[[n/d]]'
          hint: How much would each friend get from just one [[thing]]?
          solution: |
            Each friend gets $[[1/d : tex]]$ of every [[thing]], and there are [[n]] [[things]].

            $$[[n]] \div [[d]] = [[n/d : tex]]$$
    misconceptions:
    - name: divides the wrong way round
      answer: '[[d/n]]'
      feedback: The [[things]] are being shared, so their number goes on top. Each friend gets less than one.
    - name: shares only one whole
      answer: '[[1/d]]'
      feedback: That is the share of one [[thing]]. There are [[n]] [[things]] to share.

- id: fraction_as_division_mixed
  name: Write a remainder as a fraction
  template:
    count: 10
    variables: ['d in 3..9', 'w in 2..7', 'r in 1..d - 1', 'n = w*d + r']
    conditions: ['gcd(r, d) = 1']
    task:
      observables:
      - parents: fraction_as_division
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[n]] \div [[d]]$. Give a mixed number.'
          key: '[[n/d : mixed]]'
          hint: Find the remainder. Then share that into [[d]] as well.
          solution: |
            $[[n]] \div [[d]]$ is [[w]], remainder [[r]]. Share the remainder too: $[[r]] \div [[d]] = [[r/d : tex]]$.

            The answer is $[[n/d : mixed_tex]]$.
    misconceptions:
    - name: writes the remainder after a decimal point
      answer: '[[w]].[[r]]'
      feedback: The remainder is not tenths. Share it into [[d]] equal parts.
    - name: puts the remainder over the wrong number
      answer: '[[w]] [[r]]/[[n]]'
      feedback: You are dividing by [[d]], so [[d]] is the denominator.
    - name: drops the remainder
      answer: '[[w]]'
      feedback: There is some left over. Share that too, and write it as a fraction.

- id: fraction_as_division_backwards
  name: Find how many shared
  template:
    count: 10
    variables:
    - stuff, unit, things from rice, kg, bags | clay, kg, pupils | ribbon, m, parcels | seed, kg, farmers
    - b in 3, 4, 5, 8
    - a in 2..b - 1
    - k in 2..4
    conditions: ['gcd(a, b) = 1', 'b * k <= 24']
    task:
      observables:
      - parents: fraction_as_division
        difficulty: hard
        question:
          type: number
          prompt: >
            [[a*k]] [[unit]] of [[stuff]] is shared equally among some [[things]].
            Each gets $[[a/b : tex]]$ [[unit]]. How many [[things]] are there?
          key: '[[b*k]]'
          form: whole_number
          hint: '$[[a*k]] \div \square$ is the same as $\frac{[[a*k]]}{\square}$. Make that equal to $[[a/b : tex]]$.'
          solution: |
            Multiply the top and the bottom by [[k]]: $[[a/b : tex]] = \frac{[[a*k]]}{[[b*k]]}$.

            That means $[[a*k]] \div [[b*k]]$, so there are [[b*k]] [[things]].
    misconceptions:
    - name: takes the denominator as the number of shares
      answer: '[[b]]'
      feedback: That would work for [[a]] [[unit]]. There is more [[stuff]] than that.
    - name: adds the same number to the top and bottom
      answer: '[[b + a*k - a]]'
      feedback: To keep a fraction the same, multiply the top and the bottom by the same number.

- id: fraction_of_amount_bar
  name: Find a fraction of a bar
  template:
    count: 10
    variables: ['d in 3..6', 'a in 2..d - 1', 'k in 3..9', 'n = d * k']
    conditions: ['gcd(a, d) = 1', 'n != 20']
    task:
      observables:
      - parents: fraction_of_amount
        difficulty: easy
        question:
          type: number
          prompt: |
            Find $[[a/d : tex]]$ of [[n]]. Use the bar to help.

            ```figure
            bar model
            bar [[d]] parts
            total [[n]]
            ```
          key: '[[a*k]]'
          form: whole_number
          hint: Find one part of the bar first. How many parts do you need?
          solution: &divide_then_multiply |
            One part: $[[n]] \div [[d]] = [[k]]$

            [[a : capital]] parts: $[[a]] \times [[k]] = [[a*k]]$
    misconceptions:
    - &one_part
      name: stops after finding one part
      answer: '[[k]]'
      feedback: 'That is $[[1/d : tex]]$ of [[n]]. You need [[a]] of those parts.'
    - &upside_down
      name: divides by the numerator and multiplies by the denominator
      answer: '[[n/a*d]]'
      when: n % a = 0
      feedback: The answer must be less than [[n]]. Divide by the bottom number, then multiply by the top.

- id: fraction_of_amount_measure
  name: Find a fraction of a quantity
  template:
    count: 10
    variables: ['d in 5, 6, 7, 8, 9, 10, 12', 'a in 2..d - 1', 'k in 6, 8, 9, 12, 15, 20, 30', 'n = d * k', 'unit from g | km | ml | cm']
    conditions: ['gcd(a, d) = 1']
    task:
      observables:
      - parents: fraction_of_amount
        difficulty: medium
        question:
          type: number
          prompt: 'Find $[[a/d : tex]]$ of [[n]] [[unit]].'
          key: '[[a*k]] [[unit]]'
          form: whole_number
          hint: 'Find $[[1/d : tex]]$ of [[n]] first.'
          solution: *divide_then_multiply
    misconceptions: [*one_part, *upside_down]

- id: fraction_of_amount_left
  name: Find how many are left
  template:
    count: 10
    variables:
    - start, things, verb, done from A baker has, rolls, sells, Sold | A farmer has, eggs, sells, Sold | A teacher has, pencils, gives away, Given away | A gardener has, seeds, plants, Planted
    - d in 5, 7, 8, 9, 10
    - a in 2..d - 2
    - k in 4, 6, 7, 8, 9, 12, 15
    - n = d * k
    conditions: ['gcd(a, d) = 1']
    task:
      observables:
      - parents: fraction_of_amount
        difficulty: hard
        question:
          type: number
          prompt: '[[start]] [[n]] [[things]] and [[verb]] $[[a/d : tex]]$ of them. How many [[things]] are left?'
          key: '[[n - a*k]]'
          form: whole_number
          hint: 'Find $[[a/d : tex]]$ of [[n]] first. Then read the question again.'
          solution: |
            One part: $[[n]] \div [[d]] = [[k]]$

            [[done]]: $[[a]] \times [[k]] = [[a*k]]$

            Left: $[[n]] - [[a*k]] = [[n - a*k]]$
    misconceptions:
    - name: stops before the last step
      answer: '[[a*k]]'
      feedback: That is how many have gone. Take them from [[n]] to find how many are left.
    - {<<: *one_part, answer: '[[n - k]]', feedback: 'You took away one part. Take away [[a]] of those parts.'}
    - name: subtracts the fraction itself
      answer: '[[n - a/d : mixed]]'
      feedback: 'It is $[[a/d : tex]]$ of all [[n]] [[things]], not of just one.'

- id: multiply_fractions_part
  name: Find a part of a part
  template:
    count: 10
    variables:
    - who, thing from Ravi, pizza | Elif, pie | Mateo, tart | Hana, pancake
    - b in 2..5
    - d in 2, 3, 4, 5, 6, 8
    - c in 1..d - 1
    conditions: ['gcd(c, b * d) = 1', 'c/d > 1/b', 'b * d != 15', 'b * d <= 24']
    task:
      observables:
      - parents: multiply_fractions
        difficulty: medium
        question:
          type: number
          prompt: |
            $[[c/d : tex]]$ of a [[thing]] is left. [[who]] eats $[[1/b : tex]]$ of what is left. What fraction of the whole [[thing]] does [[who]] eat?

            ```figure
            fraction pie [[c]]/[[d]]
            ```
          key: '[[c/(b*d)]]'
          hint: Cut every part into [[b]]. How many small pieces would make the whole [[thing]]?
          solution: |
            The word **of** means multiply. Multiply the tops, and multiply the bottoms.

            $$[[1/b : tex]] \times [[c/d : tex]] = \frac{1 \times [[c]]}{[[b]] \times [[d]]} = [[c/(b*d) : tex]]$$
    misconceptions:
    - name: subtracts instead of multiplying
      answer: '[[c/d - 1/b]]'
      feedback: '[[who]] eats a fraction of what is left, not of the whole [[thing]]. Multiply the fractions.'
    - name: adds the denominators
      answer: '[[c]]/[[b + d]]'
      feedback: Each of the [[d]] parts is cut into [[b]]. Multiply the denominators.

- id: multiply_fractions_multiply
  name: Multiply two fractions
  template:
    count: 10
    variables: ['b in 3, 4, 5, 6, 8', 'd in 3, 4, 5, 7, 9, 10', 'a in 2..b - 1', 'c in 2..d - 1']
    conditions: ['gcd(a, b) = 1', 'gcd(c, d) = 1', 'b * d <= 50']
    task:
      observables:
      - parents: multiply_fractions
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[a/b : tex]] \times [[c/d : tex]]$.'
          key: '[[a*c/(b*d)]]'
          hint: You do not need the same denominator. Work along the top, then along the bottom.
          solution: |
            Multiply the numerators, and multiply the denominators.

            $$\frac{[[a]] \times [[c]]}{[[b]] \times [[d]]} = \frac{[[a*c]]}{[[b*d]]} [[if(gcd(a*c, b*d) > 1, "=", "")]] [[if(gcd(a*c, b*d) > 1, a*c/(b*d), "") : tex]]$$
    misconceptions:
    - name: multiplies crosswise
      answer: '[[a*d]]/[[b*c]]'
      feedback: Multiply top by top, and bottom by bottom.
    - name: keeps a common denominator when multiplying
      answer: '[[a*c*lcm(b, d)^2/(b*d)]]/[[lcm(b, d)]]'
      feedback: A part of a part is smaller still. Multiply the denominators too.
    - name: adds instead of multiplying
      answer: '[[a/b + c/d]]'
      feedback: That is the sum. To multiply, use top times top and bottom times bottom.

- id: multiply_fractions_area
  name: Multiply mixed numbers for an area
  template:
    count: 10
    variables:
    - b in 2..4
    - d in 2..5
    - a in 1..b - 1
    - c in 1..d - 1
    - v in 2, 3
    - w in 1..v - 1
    - x = v + a/b
    - y = w + c/d
    - top = numerator(x) * numerator(y)
    conditions: ['gcd(a, b) = 1', 'gcd(c, d) = 1', 'top <= 80', 'x * y % 1 != 0']
    task:
      observables:
      - parents: multiply_fractions
        difficulty: hard
        question:
          type: number
          prompt: |
            Multiply the length by the width to find the area of this rug.

            ```figure
            rectangle
            width [[x : mixed]] m
            height [[y : mixed]] m
            ```
          key: '[[x*y : mixed]] m²'
          hint: Change both mixed numbers to improper fractions first.
          solution: |
            $[[x : mixed_tex]] = [[x : tex]]$ and $[[y : mixed_tex]] = [[y : tex]]$.

            $$[[x : tex]] \times [[y : tex]] = \frac{[[top]]}{[[b*d]]}$$

            The area is $[[x*y : mixed_tex]]$ m².
    misconceptions:
    - name: multiplies the wholes and the fractions separately
      answer: '[[v*w + a*c/(b*d) : mixed]]'
      feedback: That leaves out two strips of the rug. Change both sides to improper fractions, then multiply.
    - name: adds instead of multiplying
      answer: '[[x + y : mixed]]'
      feedback: That is the two sides added. For the area, multiply them.
