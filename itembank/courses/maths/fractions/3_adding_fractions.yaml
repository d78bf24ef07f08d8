# Adding and subtracting fractions and mixed numbers that have different denominators.
proficiencies:
- id: add_unlike_fractions
  name: Add and subtract unlike fractions
  stage: 5
  part_of: fractions
  standard: 5.NF.A.1
  usually_requires: [equivalent_fractions, add_like_fractions]
  claims: {yes: Can add and subtract fractions that have different denominators.}
  lesson: |
    **Unlike** fractions have different denominators. Make the parts the same size before you add or subtract.

    For $\frac{2}{3} + \frac{1}{4}$, find a number that 3 and 4 both go into. Use 12.

    ```figure
    fraction bar 8/12 as 2/3, 3/12 as 1/4
    ```

    $$\frac{2}{3} + \frac{1}{4} = \frac{8}{12} + \frac{3}{12} = \frac{11}{12}$$

    $$\frac{2}{3} - \frac{1}{4} = \frac{8}{12} - \frac{3}{12} = \frac{5}{12}$$
- id: add_mixed_numbers
  name: Add mixed numbers
  stage: 5
  part_of: fractions
  standard: 5.NF.A.1
  usually_requires: [mixed_numbers, add_unlike_fractions]
  claims: {yes: 'Can add mixed numbers, and make a new whole from the fractions.'}
  lesson: |
    Add the wholes, then add the fractions. Here is $2\frac{1}{2} + 1\frac{3}{4}$.

    The wholes: $2 + 1 = 3$

    The fractions: $\frac{2}{4} + \frac{3}{4} = \frac{5}{4} = 1\frac{1}{4}$

    The fractions make one more whole. Altogether, $3 + 1\frac{1}{4} = 4\frac{1}{4}$.
- id: subtract_mixed_numbers
  name: Subtract mixed numbers
  stage: 5
  part_of: fractions
  standard: 5.NF.A.1
  usually_requires: [mixed_numbers, add_unlike_fractions]
  claims: {yes: 'Can subtract mixed numbers, and exchange a whole when it is needed.'}
  lesson: |
    For $3\frac{1}{4} - 1\frac{1}{2}$, first make the denominators the same: $3\frac{1}{4} - 1\frac{2}{4}$.

    1 quarter is too few to take 2 quarters from. So **exchange** one whole for 4 quarters.

    ```figure
    fraction pie 13/4
    ```

    Now there are 2 wholes and 5 quarters. Subtract the wholes, then the quarters.

    $$2\frac{5}{4} - 1\frac{2}{4} = 1\frac{3}{4}$$

task_models:
- id: add_unlike_fractions_bars
  name: Add two shaded bars
  template:
    count: 10
    variables: ['b in 2..5', 'k in 2..4', 'd = b * k', 'a in 1..b - 1', 'c in 1..d - a*k - 1']
    conditions: ['d <= 12', 'gcd(a, b) = 1', 'gcd(c, d) = 1']
    task:
      observables:
      - parents: add_unlike_fractions
        difficulty: easy
        question:
          type: number
          prompt: |
            Work out $[[a/b : tex]] + [[c/d : tex]]$.

            ```figure
            fraction bar [[a]]/[[b]], [[c]]/[[d]]
            ```
          key: '[[a/b + c/d]]'
          hint: Cut the parts of the top bar so that they match the bottom bar.
          solution: |
            Cut each big part into [[k]], so $[[a/b : tex]] = \frac{[[a*k]]}{[[d]]}$.

            $$\frac{[[a*k]]}{[[d]]} + [[c/d : tex]] = \frac{[[a*k + c]]}{[[d]]} [[if(gcd(a*k + c, d) > 1, "=", "")]] [[if(gcd(a*k + c, d) > 1, a/b + c/d, "") : tex]]$$
    misconceptions:
    - &adds_denominators
      name: adds the denominators
      answer: '[[a + c]]/[[b + d]]'
      feedback: The denominator tells you the size of the parts. Make the parts the same size, then count them.
    - &keeps_numerators
      name: changes the denominator but not the numerator
      answer: '[[a + c]]/[[lcm(b, d)]]'
      feedback: When you cut the parts smaller, there are more of them. Multiply the numerator too.

- id: add_unlike_fractions_add
  name: Add unlike fractions
  template:
    count: 10
    variables: ['b in 2..6', 'd in 3, 4, 5, 6, 8', 'a in 1..b - 1', 'c in 1..d - 1', 'm = lcm(b, d)']
    conditions: ['m > max(b, d)', 'm <= 24', 'gcd(a, b) = 1', 'gcd(c, d) = 1', 'a + c > 2', 'a/b + c/d != 11/12']
    task:
      observables:
      - parents: add_unlike_fractions
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[a/b : tex]] + [[c/d : tex]]$.'
          key: '[[a/b + c/d]]'
          hint: Find a number that [[b]] and [[d]] both go into. Use it as the denominator.
          solution: |
            [[b]] and [[d]] both go into [[m]]. So $[[a/b : tex]] = \frac{[[a*m/b]]}{[[m]]}$ and $[[c/d : tex]] = \frac{[[c*m/d]]}{[[m]]}$.

            $$\frac{[[a*m/b]]}{[[m]]} + \frac{[[c*m/d]]}{[[m]]} = \frac{[[(a/b + c/d)*m]]}{[[m]]}$$
    misconceptions: [*adds_denominators, *keeps_numerators]

- id: add_unlike_fractions_subtract
  name: Subtract unlike fractions
  template:
    count: 10
    variables: ['b in 4, 5, 6, 8, 10', 'd in 2..min(5, b - 1)', 'a in 2..b - 1', 'c in 1..d - 1', 'm = lcm(b, d)']
    conditions: ['m > b', 'm <= 30', 'gcd(a, b) = 1', 'gcd(c, d) = 1', 'a/b > c/d']
    task:
      observables:
      - parents: add_unlike_fractions
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[a/b : tex]] - [[c/d : tex]]$.'
          key: '[[a/b - c/d]]'
          hint: Find a number that [[b]] and [[d]] both go into. Use it as the denominator.
          solution: |
            [[b]] and [[d]] both go into [[m]]. So $[[a/b : tex]] = \frac{[[a*m/b]]}{[[m]]}$ and $[[c/d : tex]] = \frac{[[c*m/d]]}{[[m]]}$.

            $$\frac{[[a*m/b]]}{[[m]]} - \frac{[[c*m/d]]}{[[m]]} = \frac{[[(a/b - c/d)*m]]}{[[m]]}$$
    misconceptions:
    - name: subtracts the denominators
      answer: '[[a - c]]/[[b - d]]'
      feedback: The denominator tells you the size of the parts. Make the parts the same size, then subtract.
    - {<<: *keeps_numerators, answer: '[[a - c]]/[[m]]'}

- id: add_unlike_fractions_rest
  name: Find the rest of a whole
  template:
    count: 10
    variables:
    - whole, first, second, third from garden, grass, flowers, vegetables | flag, red, green, white | drink, orange juice, mango juice, water | field, wheat, corn, grass
    - b in 2..6
    - d in 3, 4, 5, 6, 8
    - a in 1..b - 1
    - c in 1..d - 1
    - m = lcm(b, d)
    - both = (a/b + c/d) * m
    conditions: ['m > max(b, d)', 'm <= 24', 'gcd(a, b) = 1', 'gcd(c, d) = 1', 'both < m']
    task:
      observables:
      - parents: add_unlike_fractions
        difficulty: hard
        question:
          type: number
          prompt: >
            A [[whole]] is $[[a/b : tex]]$ [[first]] and $[[c/d : tex]]$ [[second]].
            The rest is [[third]]. What fraction of the [[whole]] is [[third]]?
          key: '[[m - both]]/[[m]]'
          hint: Add the two fractions first. The whole [[whole]] is 1.
          solution: |
            Add the two parts you know.

            $$\frac{[[a*m/b]]}{[[m]]} + \frac{[[c*m/d]]}{[[m]]} = \frac{[[both]]}{[[m]]}$$

            Take that from one whole.

            $$\frac{[[m]]}{[[m]]} - \frac{[[both]]}{[[m]]} = \frac{[[m - both]]}{[[m]]}$$
    misconceptions:
    - name: stops before the last step
      answer: '[[both]]/[[m]]'
      feedback: That is the first two parts together. Take it from one whole to find the rest.
    - {<<: *adds_denominators, answer: '[[b + d - a - c]]/[[b + d]]'}

- id: add_mixed_numbers_like
  name: Add mixed numbers with the same denominator
  template:
    count: 10
    variables: ['d in 3, 5, 7, 9', 'a in 1..d - 2', 'c in 1..d - 1 - a', 'v in 1..5', 'w in 1..4', 'total = v + w + (a + c)/d']
    conditions: ['gcd(a * c * (a + c), d) = 1']
    task:
      observables:
      - parents: add_mixed_numbers
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[v + a/d : mixed_tex]] + [[w + c/d : mixed_tex]]$.'
          key: '[[total : mixed]]'
          hint: Add the wholes. Then add the fractions.
          solution: |
            The wholes: $[[v]] + [[w]] = [[v + w]]$

            The fractions: $[[a/d : tex]] + [[c/d : tex]] = [[(a + c)/d : tex]]$

            Altogether that is $[[total : mixed_tex]]$.
    misconceptions:
    - name: adds the denominators
      answer: '[[v + w]] [[a + c]]/[[2*d]]'
      feedback: The parts stay the same size when you add, so the denominator stays [[d]].

- id: add_mixed_numbers_unlike
  name: Add mixed numbers and make a new whole
  template:
    count: 10
    variables:
    - b in 2..5
    - k in 2, 3
    - d = b * k
    - a in 1..b - 1
    - c in d - a*k + 1..d - 1
    - v in 1..4
    - w in 1..4
    - parts = a/b + c/d
    conditions: ['d <= 12', 'denominator(parts) = d', 'gcd(a, b) = 1', 'gcd(c, d) = 1']
    task:
      observables:
      - parents: add_mixed_numbers
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[v + a/b : mixed_tex]] + [[w + c/d : mixed_tex]]$. Give a mixed number.'
          key: '[[v + w + parts : mixed]]'
          hint: Give both fractions the denominator [[d]]. Do they make another whole?
          solution: |
            The wholes: $[[v]] + [[w]] = [[v + w]]$

            The fractions: $\frac{[[a*k]]}{[[d]]} + [[c/d : tex]] = \frac{[[parts*d]]}{[[d]]} = [[parts : mixed_tex]]$

            Altogether that is $[[v + w + parts : mixed_tex]]$.
    misconceptions:
    - &adds_denominators_mixed {<<: *adds_denominators, answer: '[[v + w]] [[a + c]]/[[b + d]]'}
    - &loses_whole
      name: loses the whole made by the fractions
      answer: '[[v + w + parts - 1 : mixed]]'
      feedback: The two fractions make more than 1. Add that extra whole to the others.
    - name: leaves an improper fraction in a mixed number
      answer: '[[v + w]] [[parts*d]]/[[d]]'
      feedback: That is the right amount, but the fraction is more than 1. Make another whole from it.

- id: add_mixed_numbers_story
  name: Add mixed numbers in a story
  template:
    count: 10
    variables:
    - who, verb from Amir, walks | Sofia, cycles | Chen, runs | Nia, rows
    - b in 2..5
    - d in 3..6
    - a in 1..b - 1
    - c in 1..d - 1
    - v in 1..4
    - w in 1..3
    - m = lcm(b, d)
    - parts = a/b + c/d
    conditions: ['m > max(b, d)', 'm <= 20', 'gcd(a, b) = 1', 'gcd(c, d) = 1', 'parts > 1']
    task:
      observables:
      - parents: add_mixed_numbers
        difficulty: hard
        question:
          type: number
          prompt: >
            [[who]] [[verb]] $[[v + a/b : mixed_tex]]$ km before lunch and $[[w + c/d : mixed_tex]]$ km after lunch.
            How far is that altogether?
          key: '[[v + w + parts : mixed]] km'
          hint: Add the wholes. For the fractions, find a number that [[b]] and [[d]] both go into.
          solution: |
            The wholes: $[[v]] + [[w]] = [[v + w]]$

            The fractions: $\frac{[[a*m/b]]}{[[m]]} + \frac{[[c*m/d]]}{[[m]]} = \frac{[[parts*m]]}{[[m]]} = [[parts : mixed_tex]]$

            Altogether that is $[[v + w + parts : mixed_tex]]$ km.
    misconceptions: [*adds_denominators_mixed, *loses_whole]

- id: subtract_mixed_numbers_from_whole
  name: Take a mixed number from a whole number
  template:
    count: 10
    variables: ['d in 3, 4, 5, 6, 8', 'c in 1..d - 1', 'v in 3..8', 'w in 1..v - 2', 'left = v - w - c/d']
    conditions: ['gcd(c, d) = 1']
    task:
      observables:
      - parents: subtract_mixed_numbers
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[v]] - [[w + c/d : mixed_tex]]$.'
          key: '[[left : mixed]]'
          hint: Cut one of the [[v]] wholes into [[d]] parts. Now you can take the fraction away.
          solution: |
            Exchange one whole for $\frac{[[d]]}{[[d]]}$. Then subtract the wholes and the fractions.

            $$[[v - 1]]\frac{[[d]]}{[[d]]} - [[w + c/d : mixed_tex]] = [[left : mixed_tex]]$$
    misconceptions:
    - name: subtracts only the whole numbers
      answer: '[[v - w + c/d : mixed]]'
      feedback: The fraction must be taken away too, so the answer is less than [[v - w]].
    - &keeps_whole
      name: exchanges a whole but does not take it off
      answer: '[[left + 1 : mixed]]'
      feedback: You cut one whole into parts, so there is one whole fewer.

- id: subtract_mixed_numbers_exchange
  name: Subtract by exchanging a whole
  template:
    count: 10
    variables:
    - a, d, c, b from 1, 4, 1, 2 | 1, 6, 1, 3 | 1, 8, 3, 4 | 3, 8, 1, 2 | 3, 8, 3, 4 | 5, 8, 3, 4 | 2, 9, 2, 3 | 1, 9, 1, 3 | 3, 10, 3, 5 | 7, 12, 2, 3
    - k = d / b
    - v in 4..8
    - w in 1..v - 2
    - left = v + a/d - w - c/b
    task:
      observables:
      - parents: subtract_mixed_numbers
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[v + a/d : mixed_tex]] - [[w + c/b : mixed_tex]]$.'
          key: '[[left : mixed]]'
          hint: Make the denominators the same. If the first fraction is too small, exchange a whole.
          solution: |
            $[[c/b : tex]] = \frac{[[k*c]]}{[[d]]}$, which is more than $[[a/d : tex]]$. So exchange one whole for $\frac{[[d]]}{[[d]]}$.

            $$[[v - 1]]\frac{[[d + a]]}{[[d]]} - [[w]]\frac{[[k*c]]}{[[d]]} = [[v - w - 1]]\frac{[[d + a - k*c]]}{[[d]]}$$
    misconceptions:
    - &smaller_from_larger
      name: takes the smaller fraction from the larger
      answer: '[[v - w + c/b - a/d : mixed]]'
      feedback: You cannot swap the fractions round. Exchange a whole to make the first one big enough.
    - *keeps_whole
    - name: exchanges a whole for ten parts
      answer: '[[v - w - 1 + (10 + a - k*c)/d : mixed]]'
      when: d != 10
      feedback: Here one whole is [[d]] parts, not 10.

- id: subtract_mixed_numbers_story
  name: Subtract mixed numbers in a story
  template:
    count: 10
    variables:
    - who, stuff, unit from baker, flour, kg | tailor, cloth, m | builder, pipe, m | cook, rice, kg
    - d in 2..5
    - b in 2..6
    - a in 1..d - 1
    - c in 1..b - 1
    - v in 4..9
    - w in 1..v - 2
    - m = lcm(b, d)
    - left = v + a/d - w - c/b
    - parts = (1 + a/d - c/b) * m
    conditions: ['m > max(b, d)', 'm >= 10', 'm <= 20', 'gcd(a, d) = 1', 'gcd(c, b) = 1', 'a/d < c/b']
    task:
      observables:
      - parents: subtract_mixed_numbers
        difficulty: hard
        question:
          type: number
          prompt: >
            A [[who]] has $[[v + a/d : mixed_tex]]$ [[unit]] of [[stuff]] and uses $[[w + c/b : mixed_tex]]$ [[unit]].
            How much is left?
          key: '[[left : mixed]] [[unit]]'
          hint: Find a number that [[d]] and [[b]] both go into. You may need to exchange a whole.
          solution: |
            With the same denominator, it is $[[v]]\frac{[[a*m/d]]}{[[m]]} - [[w]]\frac{[[c*m/b]]}{[[m]]}$. Exchange one whole for $\frac{[[m]]}{[[m]]}$.

            $$[[v - 1]]\frac{[[m + a*m/d]]}{[[m]]} - [[w]]\frac{[[c*m/b]]}{[[m]]} = [[v - w - 1]]\frac{[[parts]]}{[[m]]}$$

            So $[[left : mixed_tex]]$ [[unit]] is left.
    misconceptions: [*smaller_from_larger, *keeps_whole]
