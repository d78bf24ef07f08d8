# Simplifying, expanding and factorising
proficiencies:
- id: like_terms
  name: Collect like terms
  stage: 6
  part_of: algebra
  standard: 6.EE.A.3
  usually_requires: [write_expressions]
  claims: {yes: Can simplify an expression by collecting its like terms.}
  lesson: |
    **Like terms** have the same letter, with the same power. You can add or subtract them.

    ```figure
    bar model
    bar 1 as x, 1 as x, 1 as x
    bar 1 as x, 1 as x
    ```

    $3x + 2x = 5x$. On its own, $x$ means $1x$.

    Each term keeps the sign in front of it.

    $5x + 4 - 2x + 3 = 3x + 7$

    Stop there: $3x$ and 7 are not like terms.

- id: expand_brackets
  name: Expand brackets
  stage: 6
  part_of: algebra
  standard: 6.EE.A.3
  usually_requires: [like_terms]
  claims: {yes: Can multiply out a bracket and simplify the result.}
  lesson: |
    To **expand**, multiply every term in the bracket by the number outside.

    $3(x + 4)$ is 3 lots of $x + 4$.

    ```figure
    bar model
    bar 6 as x, 4
    bar 6 as x, 4
    bar 6 as x, 4
    ```

    There are 3 lots of $x$ and 3 lots of 4.

    $3(x + 4) = 3x + 12$

    In the same way, $5(2x - 3) = 10x - 15$.

- id: factorise
  name: Factorise an expression
  stage: 7
  part_of: algebra
  standard: 7.EE.A.1
  usually_requires: [expand_brackets, common_factors]
  claims: {yes: Can factorise an expression by taking out the highest common factor.}
  lesson: |
    To **factorise** is to put brackets in. It undoes expanding.

    For $12x + 18$, the highest common factor of 12 and 18 is 6. Write it outside, and divide each term by it.

    $12x + 18 = 6(2x + 3)$

    Expand your answer to check it.

    $2(6x + 9)$ is not **fully** factorised, as 3 still goes into 6 and 9.

- id: simplify_with_negatives
  name: Simplify with negative numbers
  stage: 7
  part_of: algebra
  standard: 7.EE.A.1
  usually_requires: [expand_brackets, multiply_divide_integers]
  claims: {yes: 'Can expand, add and subtract expressions that have negative terms.'}
  lesson: |
    Each term keeps the sign in front of it.

    $2x - 3 - 7x - 1 = -5x - 4$

    A negative number outside a bracket changes **every** sign inside.

    $-3(x - 4) = -3x + 12$

    So does taking a bracket away.

    $5x - (2x - 6) = 5x - 2x + 6$

    That simplifies to $3x + 6$.

task_models:
- id: like_terms_one
  name: Collect terms with one letter
  template:
    count: 10
    variables: [v from a | n | x | y, a in 2..9, b in 2..9]
    task:
      observables:
      - parents: like_terms
        difficulty: easy
        question:
          type: expression
          prompt: Simplify $[[a]][[v]] + [[v]] + [[b]][[v]]$.
          key: '[[a + b + 1]][[v]]'
          form: collected
          hint: How many lots of $[[v]]$ are there in all?
          solution: |
            On its own, $[[v]]$ is one lot of $[[v]]$.

            $[[a]] + 1 + [[b]] = [[a + b + 1]]$, so there are [[a + b + 1]] lots: $[[a + b + 1]][[v]]$.
    misconceptions:
    - name: counts a lone letter as none
      answer: '[[a + b]][[v]]'
      feedback: Count the middle term too. $[[v]]$ means $1[[v]]$.
    - name: changes the power when adding terms
      answer: '[[a + b + 1]][[v]]^3'
      feedback: Adding changes how many you have. The letter stays as $[[v]]$.

- id: like_terms_perimeter
  name: Collect terms for a perimeter
  template:
    count: 10
    variables: [c in 1..3, a in c + 1..5, b in 1..7]
    task:
      observables:
      - parents: like_terms
        difficulty: medium
        question:
          type: expression
          prompt: |
            Write an expression for the perimeter of this rectangle. Simplify it, with no brackets.

            ```figure
            rectangle
            width [[a + 1]] as [[a]]x + [[b]]
            height [[c]] as [[c]]x
            ```
          key: '[[2*(a + c)]]x + [[2*b]]'
          form: expanded
          hint: The perimeter is the distance round all four sides.
          solution: |
            Two sides are $[[a]]x + [[b]]$, and two are $[[c]]x$.

            $[[a]]x + [[a]]x + [[c]]x + [[c]]x = [[2*(a + c)]]x$

            $[[b]] + [[b]] = [[2*b]]$

            The perimeter is $[[2*(a + c)]]x + [[2*b]]$.
    misconceptions:
    - name: adds only the labelled sides
      answer: '[[a + c]]x + [[b]]'
      feedback: That is two of the sides. A rectangle has four.
    - name: combines unlike terms
      answer: '[[2*(a + b + c)]]x'
      feedback: Terms with $x$ and plain numbers are not like terms. Keep them apart.

- id: like_terms_two
  name: Collect terms with two letters
  template:
    count: 10
    variables: ['u, v from a, b | x, y', a in 4..9, c in 1..a - 2, b in 3..9, d in 1..b - 1]
    task:
      observables:
      - parents: like_terms
        difficulty: hard
        question:
          type: expression
          prompt: Simplify $[[a]][[u]] + [[b]][[v]] - [[c]][[u]] + [[d]][[v]]$.
          key: '[[a - c]][[u]] + [[b + d]][[v]]'
          form: collected
          hint: Collect each letter separately. Each term keeps the sign in front of it.
          solution: |
            $[[a]][[u]] - [[c]][[u]] = [[a - c]][[u]]$

            $[[b]][[v]] + [[d]][[v]] = [[b + d]][[v]]$

            Together they make $[[a - c]][[u]] + [[b + d]][[v]]$.
    misconceptions:
    - name: ignores a minus sign
      answer: '[[a + c]][[u]] + [[b + d]][[v]]'
      feedback: The minus sign belongs to $[[c]][[u]]$, so take that term away.
    - name: takes the sign from after a term
      answer: '[[a + c]][[u]] + [[b - d]][[v]]'
      feedback: A sign belongs to the term that follows it. Only $[[c]][[u]]$ is taken away.
    - name: combines unlike terms
      answer: '[[a - c + b + d]][[u]][[v]]'
      feedback: Terms with $[[u]]$ and terms with $[[v]]$ are not like terms. Keep them apart.

- id: expand_brackets_one
  name: Expand one bracket
  template:
    count: 10
    variables: [v from a | n | x | y, a in 2..9, b in 2..9]
    task:
      observables:
      - parents: expand_brackets
        difficulty: easy
        question:
          type: expression
          prompt: Expand $[[a]]([[v]] + [[b]])$.
          key: '[[a]][[v]] + [[a*b]]'
          form: expanded
          hint: Multiply each term in the bracket by [[a]].
          solution: |
            $[[a]] \times [[v]] = [[a]][[v]]$ and $[[a]] \times [[b]] = [[a*b]]$.

            So it is $[[a]][[v]] + [[a*b]]$.
    misconceptions:
    - name: multiplies only the first term in the bracket
      answer: '[[a]][[v]] + [[b]]'
      feedback: Multiply the [[b]] by [[a]] too.
    - name: adds instead of multiplying
      answer: '[[a]][[v]] + [[a + b]]'
      feedback: Multiply [[b]] by [[a]]. Do not add them.
    - name: combines unlike terms
      answer: '[[a + a*b]][[v]]'
      feedback: $[[a]][[v]]$ and [[a*b]] are not like terms. Keep them apart.

- id: expand_brackets_area
  name: Expand to find an area
  template:
    count: 10
    variables: [a in 3..8, b in 2..5, c in 1..7]
    conditions: [a != c, b != c]
    task:
      observables:
      - parents: expand_brackets
        difficulty: medium
        question:
          type: expression
          prompt: |
            Write an expression for the area of this rectangle, without brackets.

            ```figure
            rectangle
            width [[a + b + 2]] as [[b]]x − [[c]]
            height [[a]]
            ```
          key: '[[a*b]]x - [[a*c]]'
          form: expanded
          hint: Multiply the whole of the length by the width.
          solution: |
            The area is $[[a]]([[b]]x - [[c]])$.

            $[[a]] \times [[b]]x = [[a*b]]x$ and $[[a]] \times [[c]] = [[a*c]]$.

            So it is $[[a*b]]x - [[a*c]]$.
    misconceptions:
    - name: multiplies only the first term in the bracket
      answer: '[[a*b]]x - [[c]]'
      feedback: Multiply the [[c]] by [[a]] too.
    - name: ignores a minus sign
      answer: '[[a*b]]x + [[a*c]]'
      feedback: The length has a minus sign. It stays when you expand.
    - name: finds the perimeter for the area
      answer: '[[2*b]]x + [[2*(a - c)]]'
      feedback: That is the distance round the edge. For the area, multiply.

- id: expand_brackets_two
  name: Expand two brackets and simplify
  template:
    count: 10
    variables: [v from n | x | y, a in 2..6, b in 2..7, c in 2..5, d in 2..4, f in 1..4]
    conditions: [a*b > c*f, a != c]
    task:
      observables:
      - parents: expand_brackets
        difficulty: hard
        question:
          type: expression
          prompt: Expand and simplify $[[a]]([[v]] + [[b]]) + [[c]]([[d]][[v]] - [[f]])$.
          key: '[[a + c*d]][[v]] + [[a*b - c*f]]'
          form: expanded
          hint: Expand each bracket. Then collect like terms.
          solution: |
            Expand: $[[a]][[v]] + [[a*b]] + [[c*d]][[v]] - [[c*f]]$

            Collect like terms: $[[a + c*d]][[v]] + [[a*b - c*f]]$
    misconceptions:
    - name: multiplies only the first term in the bracket
      answer: '[[a + c*d]][[v]] [[b - f : signed]]'
      feedback: Multiply both terms in each bracket by the number outside it.
    - name: ignores a minus sign
      answer: '[[a + c*d]][[v]] + [[a*b + c*f]]'
      feedback: The second bracket gives $[[c*d]][[v]] - [[c*f]]$, so take [[c*f]] away.

- id: factorise_prime
  name: Take out one factor
  template:
    count: 10
    variables: [v from a | n | x | y, 'a in 2, 3, 5, 7', b in 2..9]
    conditions: ['a != b']
    task:
      observables:
      - parents: factorise
        difficulty: easy
        question:
          type: expression
          prompt: Factorise $[[a]][[v]] + [[a*b]]$.
          key: '[[a]]([[v]] + [[b]])'
          form: factorised
          hint: Which number goes into both terms? Write it outside a bracket.
          solution: |
            [[a]] goes into both terms.

            $[[a]][[v]] \div [[a]] = [[v]]$ and $[[a*b]] \div [[a]] = [[b]]$.

            So it is $[[a]]([[v]] + [[b]])$.
    misconceptions:
    - name: divides only the first term
      answer: '[[a]]([[v]] + [[a*b]])'
      feedback: Divide [[a*b]] by [[a]] too. Expand your answer to check it.
    - name: leaves out the common factor
      answer: '[[v]] + [[b]]'
      feedback: That is what goes in the bracket. Write the [[a]] outside it.
    - name: subtracts instead of dividing
      answer: '[[a]]([[v]] + [[a*b - a]])'
      feedback: Divide [[a*b]] by [[a]]. Do not take [[a]] away.

- id: factorise_side
  name: Find a side from an area
  template:
    count: 10
    variables: [a in 3..8, b in 2..5, c in 1..7]
    task:
      observables:
      - parents: factorise
        difficulty: medium
        question:
          type: expression
          prompt: |
            The area of this rectangle is $[[a*b]]x + [[a*c]]$. Write an expression for the missing length. Simplify it.

            ```figure
            rectangle
            width [[a + b + c]] as ?
            height [[a]]
            ```
          key: '[[b]]x + [[c]]'
          form: collected
          hint: What must you multiply by [[a]] to get each term of the area?
          solution: |
            Take out the factor [[a]].

            $[[a*b]]x + [[a*c]] = [[a]]([[b]]x + [[c]])$

            The missing length is $[[b]]x + [[c]]$.
    misconceptions:
    - name: divides only the first term
      answer: '[[b]]x + [[a*c]]'
      feedback: Divide [[a*c]] by [[a]] too.
    - name: subtracts instead of dividing
      answer: '[[a*b]]x [[a*c - a : signed]]'
      feedback: Area is length times width, so divide by [[a]].

- id: factorise_fully
  name: Take out the highest common factor
  template:
    count: 10
    variables: ['u, v from a, b | x, y', 'h in 4, 6, 8, 12', a in 2..5, b in 2..5]
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: factorise
        difficulty: hard
        question:
          type: expression
          prompt: Factorise $[[h*a]][[u]] - [[h*b]][[v]] + [[h]]$ fully.
          key: '[[h]]([[a]][[u]] - [[b]][[v]] + 1)'
          form: factorised
          hint: Find the highest number that goes into all three terms.
          solution: |
            The highest common factor is [[h]]. Divide each term by it. The last gives $[[h]] \div [[h]] = 1$.

            $[[h]]([[a]][[u]] - [[b]][[v]] + 1)$
    misconceptions:
    - name: uses a common factor that is not the highest
      answer: 2([[h*a/2]][[u]] - [[h*b/2]][[v]] + [[h/2]])
      feedback: 2 is a common factor, but there is a higher one. Look at the numbers in your bracket.
    - name: loses the 1 when factorising
      answer: '[[h]]([[a]][[u]] - [[b]][[v]])'
      feedback: $[[h]] \div [[h]]$ is 1, not 0. The bracket needs three terms.
    - name: divides only the first term
      answer: '[[h]]([[a]][[u]] - [[h*b]][[v]] + [[h]])'
      feedback: Divide all three terms by [[h]].

- id: simplify_with_negatives_collect
  name: Collect negative terms
  template:
    count: 10
    variables: [v from a | n | x | y, a in 2..6, c in a + 1..9, b in 2..9, d in 1..9]
    conditions: [b != d]
    task:
      observables:
      - parents: simplify_with_negatives
        difficulty: easy
        question:
          type: expression
          prompt: Simplify $[[a]][[v]] - [[b]] - [[c]][[v]] - [[d]]$.
          key: '[[a - c]][[v]] - [[b + d]]'
          form: collected
          hint: Each term keeps the sign in front of it. Think of moving along a number line.
          solution: |
            $[[a]][[v]] - [[c]][[v]] = [[a - c]][[v]]$

            $-[[b]] - [[d]] = -[[b + d]]$

            Together they make $[[a - c]][[v]] - [[b + d]]$.
    misconceptions:
    - name: subtracts the smaller from the larger
      answer: '[[c - a]][[v]] - [[b + d]]'
      feedback: $[[a]] - [[c]]$ goes below zero, so the term with $[[v]]$ is negative.
    - name: thinks that two negatives add to a positive
      answer: '[[a - c]][[v]] + [[b + d]]'
      feedback: Going down [[b]] and then down [[d]] more ends below zero.
    - name: ignores a minus sign
      answer: '[[a - c]][[v]] [[d - b : signed]]'
      feedback: Both [[b]] and [[d]] are taken away.

- id: simplify_with_negatives_mistake
  name: Mend the expansion of a negative bracket
  template:
    count: 10
    variables: [name from Amara | Kenji | Sofia | Omar | Priya, a in 2..6, b in 2..5, c in 2..7]
    conditions: [b != c, a != c]
    task:
      observables:
      - parents: simplify_with_negatives
        difficulty: medium
        question:
          type: expression
          prompt: |
            [[name]] expands $-[[a]]([[b]]x - [[c]])$ and gets $-[[a*b]]x - [[a*c]]$. That is wrong.

            What is the right answer?
          key: -[[a*b]]x + [[a*c]]
          form: expanded
          hint: Multiply each term by $-[[a]]$. Take care with the signs.
          solution: |
            $-[[a]] \times [[b]]x = -[[a*b]]x$

            $-[[a]] \times (-[[c]]) = [[a*c]]$

            So it is $-[[a*b]]x + [[a*c]]$.
    misconceptions:
    - name: changes only the first sign in the bracket
      answer: -[[a*b]]x - [[a*c]]
      feedback: That is the same mistake. A negative times a negative is positive.
    - name: multiplies only the first term in the bracket
      answer: -[[a*b]]x - [[c]]
      feedback: Multiply $-[[c]]$ by $-[[a]]$ too.
    - name: ignores a minus sign
      answer: '[[a*b]]x + [[a*c]]'
      feedback: The first term is a negative times a positive, so it is negative.

- id: simplify_with_negatives_subtract
  name: Take away a bracket
  template:
    count: 10
    variables: [v from n | x | y, a in 2..5, b in 1..6, c in 2..4, 'd in 2, 3', f in 1..5]
    conditions: [a != c*d, a*b != c*f, b != f]
    task:
      observables:
      - parents: simplify_with_negatives
        difficulty: hard
        question:
          type: expression
          prompt: Expand and simplify $[[a]]([[v]] - [[b]]) - [[c]]([[d]][[v]] - [[f]])$.
          key: '[[a - c*d]][[v]] [[c*f - a*b : signed]]'
          form: expanded
          hint: Multiply each term in the second bracket by $-[[c]]$.
          solution: |
            In the second bracket, $-[[c]] \times (-[[f]]) = [[c*f]]$.

            Expand: $[[a]][[v]] - [[a*b]] - [[c*d]][[v]] + [[c*f]]$

            Collect like terms: $[[a - c*d]][[v]] [[c*f - a*b : signed]]$
    misconceptions:
    - name: changes only the first sign in the bracket
      answer: '[[a - c*d]][[v]] - [[a*b + c*f]]'
      feedback: 'A negative times a negative is positive: $-[[c]] \times (-[[f]]) = [[c*f]]$.'
    - name: multiplies only the first term in the bracket
      answer: '[[a - c*d]][[v]] - [[b + f]]'
      feedback: Multiply both terms in each bracket by the number outside it.
