# Dividing with fractions: first unit fractions and whole numbers, then any two fractions.
proficiencies:
- id: divide_unit_fractions
  name: Divide with unit fractions
  stage: 5
  part_of: fractions
  standard: 5.NF.B.7
  usually_requires: [fraction_as_division, multiply_fractions]
  claims: {yes: 'Can divide a whole number by a unit fraction, and a unit fraction by a whole number.'}
  lesson: |
    A **unit fraction** has 1 on top.

    $2 \div \frac{1}{3}$ asks how many thirds fit into 2. Each whole has 3, so the answer is 6.

    ```figure
    fraction pie 6/3
    ```

    $\frac{1}{3} \div 2$ shares one third into 2 equal pieces. Each piece is $\frac{1}{6}$ of the whole.

    ```figure
    fraction bar 1/3 as 1/3, 1/6 as 1/6
    ```
- id: divide_fractions
  name: Divide by a fraction
  stage: 6
  part_of: fractions
  standard: 6.NS.A.1
  usually_requires: [divide_unit_fractions, multiply_fractions]
  claims: {yes: Can divide a fraction or a mixed number by a fraction.}
  lesson: |
    $\frac{3}{4} \div \frac{3}{8}$ asks how many lots of $\frac{3}{8}$ fit into $\frac{3}{4}$. The answer is 2.

    ```figure
    fraction bar 3/4 as 3/4, 3/8 as 3/8
    ```

    To divide by a fraction, multiply by its **reciprocal**: the same fraction turned upside down.

    $$\frac{3}{4} \div \frac{3}{8} = \frac{3}{4} \times \frac{8}{3} = \frac{24}{12} = 2$$

    Change a mixed number to an improper fraction first.

task_models:
- id: divide_unit_fractions_fit
  name: Divide a whole number by a unit fraction
  template:
    count: 10
    variables: ['d in 2, 3, 4, 5, 6, 8', 'n in 2..7']
    conditions: ['n != d']
    task:
      observables:
      - parents: divide_unit_fractions
        difficulty: easy
        question:
          type: number
          form: any  # The usual method gives a fraction such as 12/3, which is right.
          prompt: |
            Work out $[[n]] \div [[1/d : tex]]$. The bar shows one whole.

            ```figure
            fraction bar 1/[[d]]
            ```
          key: '[[n*d]]'
          hint: How many of these parts fit into one whole? You have [[n]] wholes.
          solution: |
            $[[1/d : tex]]$ fits into one whole [[d]] times.

            So it fits into [[n]] wholes $[[n]] \times [[d]] = [[n*d]]$ times.
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[n/d]]'
      feedback: 'That is $[[1/d : tex]]$ of [[n]]. You need how many times $[[1/d : tex]]$ fits into [[n]].'
    - name: divides the wrong way round
      answer: '[[1/(n*d)]]'
      feedback: Many small parts fit into [[n]] wholes, so the answer is more than [[n]].

- id: divide_unit_fractions_share
  name: Divide a unit fraction by a whole number
  template:
    count: 10
    variables: ['d in 2, 3, 4, 5, 6, 8', 'n in 2..6']
    conditions: ['n != d']
    task:
      observables:
      - parents: divide_unit_fractions
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[1/d : tex]] \div [[n]]$.'
          key: '[[1/(n*d)]]'
          hint: Draw a bar with [[d]] parts. Cut every part into [[n]]. How big is one piece?
          solution: |
            Cut each of the [[d]] parts into [[n]]. The whole now has $[[d]] \times [[n]] = [[n*d]]$ pieces.

            $$[[1/d : tex]] \div [[n]] = [[1/(n*d) : tex]]$$
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[n/d]]'
      feedback: 'That is [[n]] lots of $[[1/d : tex]]$. Sharing it makes a smaller piece.'
    - name: divides the wrong way round
      answer: '[[n*d]]'
      feedback: You are sharing a small piece, so the answer is a smaller fraction still.

- id: divide_unit_fractions_story
  name: Choose which way to divide
  template:
    count: 10
    variables:
    - stuff, unit, thing, things from seed, kg, bag, bags | butter, kg, pack, packs | tea, kg, tin, tins | honey, kg, jar, jars
    - d in 2, 4, 5
    - n in 2..5
    - >-
      shared; story from
      1; $[[1/d : tex]]$ [[unit]] of [[stuff]] is shared equally into [[n]] [[things]]. What fraction of a kilogram is in each? |
      0; [[n]] [[unit]] of [[stuff]] is put into [[things]] that hold $[[1/d : tex]]$ [[unit]] each. How many [[things]] are filled?
    - answer = if(shared, 1/(n*d), n*d)
    conditions: ['n != d']
    task:
      observables:
      - parents: divide_unit_fractions
        difficulty: hard
        question:
          type: number
          prompt: '[[story]]'
          key: '[[answer]]'
          hint: Which amount is being split up? That number comes first in the division.
          solution: |
            Start with the amount of [[stuff]], and divide.

            $$[[if(shared, 1/d, n) : tex]] \div [[if(shared, n, 1/d) : tex]] = [[answer : tex]]$$

            [[if(shared, "Each share is smaller than the amount you began with.", "Every kilogram fills more than one, so the answer is bigger than the number of kilograms.")]]
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[n/d]]'
      feedback: The [[stuff]] is being split up, so divide.
    - name: divides the wrong way round
      answer: '[[1/answer]]'
      feedback: Start with the amount of [[stuff]]. That is what is being divided.

- id: divide_fractions_fit
  name: See how many times a fraction fits
  template:
    count: 10
    variables:
    - q, c, d from 4, 1, 8 | 6, 1, 8 | 3, 2, 9 | 6, 2, 15 | 5, 1, 10 | 5, 2, 15 | 2, 3, 10 | 9, 1, 12 | 8, 1, 10 | 2, 5, 12 | 3, 1, 6 | 4, 1, 12
    - x = q*c/d
    - y = c/d
    task:
      observables:
      - parents: divide_fractions
        difficulty: easy
        question:
          type: number
          form: any  # The usual method gives a fraction such as 12/3, which is right.
          prompt: |
            Work out $[[x : tex]] \div [[y : tex]]$. Use the bars to help.

            ```figure
            fraction bar [[x]] as [[x]], [[y]] as [[y]]
            ```
          key: '[[q]]'
          hint: How many times does the lower shaded piece fit into the upper one?
          solution: |
            $[[x : tex]] = \frac{[[q*c]]}{[[d]]}$, so both fractions can have parts of the same size.

            $$\frac{[[q*c]]}{[[d]]} \div [[y : tex]] = [[q*c]] \div [[c]] = [[q]]$$
    misconceptions:
    - &multiplies
      name: multiplies instead of dividing
      answer: '[[x*y]]'
      feedback: To divide by a fraction, turn it upside down before you multiply.
    - &wrong_way
      name: divides the wrong way round
      answer: '[[y/x]]'
      feedback: Keep the first number as it is. Turn over only the fraction that you divide by.
    - name: keeps a common denominator when dividing
      answer: '[[q]]/[[d]]'
      feedback: The answer counts how many times it fits. It does not keep the denominator.

- id: divide_fractions_divide
  name: Divide a fraction by a fraction
  template:
    count: 10
    variables: ['b in 2, 3, 4, 5, 6, 8', 'd in 3, 4, 5, 7, 9, 10', 'a in 1..b - 1', 'c in 2..d - 1', 'x = a/b', 'y = c/d']
    conditions: ['gcd(a, b) = 1', 'gcd(c, d) = 1', 'b != d', 'x / y % 1 != 0']
    task:
      observables:
      - parents: divide_fractions
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[x : tex]] \div [[y : tex]]$.'
          key: '[[x/y]]'
          hint: Change it to a multiplication. Which fraction must you turn upside down?
          solution: |
            Turn $[[y : tex]]$ upside down, and multiply.

            $$[[x : tex]] \times [[1/y : tex]] = \frac{[[a*d]]}{[[b*c]]} [[if(gcd(a*d, b*c) > 1, "=", "")]] [[if(gcd(a*d, b*c) > 1, x/y, "") : tex]]$$
    misconceptions:
    - *multiplies
    - *wrong_way
    - name: turns both fractions upside down
      answer: '[[1/(x*y)]]'
      feedback: Turn over only the second fraction. The first stays as it is.

- id: divide_fractions_story
  name: Divide a mixed number in a story
  template:
    count: 10
    variables:
    - stuff, unit, verb, things from rope, m, cut, pieces | flour, kg, packed, bags | ribbon, m, cut, pieces | clay, kg, rolled, balls
    - c, d from 3, 4 | 3, 8 | 5, 8 | 3, 10 | 7, 10
    - q in 4..15
    - y = c/d
    - x = q * y
    conditions: ['x > 1', 'x % 1 != 0', 'numerator(x) <= 28', 'denominator(x) < d']
    task:
      observables:
      - parents: divide_fractions
        difficulty: hard
        question:
          type: number
          prompt: >
            $[[x : mixed_tex]]$ [[unit]] of [[stuff]] is [[verb]] into [[things]] of $[[y : tex]]$ [[unit]] each.
            How many [[things]] are there?
          key: '[[q]]'
          hint: 'How many times does $[[y : tex]]$ fit? Change the mixed number to an improper fraction first.'
          solution: |
            $[[x : mixed_tex]] = [[x : tex]]$. To divide by $[[y : tex]]$, multiply by $[[1/y : tex]]$.

            $$[[x : tex]] \times [[1/y : tex]] = \frac{[[numerator(x)*d]]}{[[denominator(x)*c]]} = [[q]]$$
    misconceptions:
    - {<<: *multiplies, feedback: 'You need how many times $[[y : tex]]$ fits, so divide. Turn that fraction upside down, then multiply.'}
    - *wrong_way
    - name: divides only the fraction part
      answer: '[[floor(x) + x % 1 / y : mixed]]'
      feedback: The wholes must be divided too. Change the mixed number to an improper fraction first.
