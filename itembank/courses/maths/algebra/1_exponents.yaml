# Powers and scientific notation
proficiencies:
- id: powers
  name: Work out powers
  stage: 6
  part_of: algebra
  standard: 6.EE.A.1
  usually_requires: [order_of_operations]
  claims: {yes: 'Can write repeated multiplication as a power, and work out calculations with powers.'}
  lesson: |
    A **power** is a short way to multiply a number by itself.

    $2^5 = 2 \times 2 \times 2 \times 2 \times 2 = 32$

    The **base** is 2. The **index**, 5, says how many 2s there are.

    $4^2$ is "4 squared", and $4^3$ is "4 cubed".

    Work out powers before you multiply or add.

    $1 + 2 \times 3^2 = 1 + 2 \times 9 = 19$

- id: index_laws
  name: Use the laws of indices
  stage: 8
  part_of: algebra
  standard: 8.EE.A.1
  usually_requires: [powers, add_subtract_integers]
  claims: {yes: 'Can multiply and divide powers, and use zero and negative indices.'}
  lesson: |
    These laws work when the bases are the same.

    To multiply, add the indices: $x^2 \times x^3 = x^5$, as there are five $x$s in all.

    To divide, subtract them: $x^6 \div x^2 = x^4$.

    For a power of a power, multiply them: $(x^2)^3 = x^6$.

    Each time the index drops by 1, divide by the base.

    | $2^2$ | $2^1$ | $2^0$ | $2^{-1}$ | $2^{-2}$ |
    |---|---|---|---|---|
    | 4 | 2 | 1 | $\frac{1}{2}$ | $\frac{1}{4}$ |

    So the index 0 gives 1. A negative index means "1 divided by": $2^{-3} = \frac{1}{2^3} = \frac{1}{8}$.

- id: scientific_notation
  name: Use scientific notation
  stage: 8
  part_of: algebra
  standard: 8.EE.A.4
  usually_requires: [index_laws, powers_of_ten]
  claims: {yes: 'Can write large and small numbers in scientific notation, and multiply them.'}
  lesson: |
    **Scientific notation** is also called **standard form**. It is a number that is at least 1 and less than 10, times a power of 10.

    $45\,000 = 4.5 \times 10\,000 = 4.5 \times 10^4$

    A number between 0 and 1 has a negative index.

    $0.0032 = 3.2 \div 1000 = 3.2 \times 10^{-3}$

    To multiply, take the front numbers and the powers separately.

    $(3 \times 10^2) \times (5 \times 10^4) = 15 \times 10^6$

    15 is too big, so write $1.5 \times 10^7$.

task_models:
- id: powers_value
  name: Work out a power
  template:
    count: 10
    variables:
    - a, n from 2, 3 | 2, 5 | 2, 6 | 3, 2 | 3, 3 | 3, 4 | 4, 3 | 5, 2 | 5, 3 | 6, 2 | 7, 2 | 8, 2 | 9, 2 | 10, 3 | 10, 4
    task:
      observables:
      - parents: powers
        difficulty: easy
        question:
          type: number
          prompt: Work out $[[a]]^[[n]]$.
          key: '[[a^n]]'
          form: whole_number
          hint: The index, the small raised number, says how many [[a]]s to multiply together.
          solution: '$[[join(sequence(a, 0, n), " × ")]] = [[a^n : grouped]]$'
    misconceptions:
    - name: multiplies the base by the index
      answer: '[[a*n]]'
      feedback: 'That is $[[a]] \times [[n]]$. Write [[n : words]] [[a]]s, and multiply them together.'
    - name: swaps the base and the index
      answer: '[[n^a]]'
      feedback: That is $[[n]]^[[a]]$. The base, [[a]], is the number to multiply.
      when: a != n and n^a < 100

- id: powers_index
  name: Find the missing index
  template:
    count: 10
    variables:
    - a, n from 2, 3 | 2, 4 | 2, 5 | 2, 6 | 3, 3 | 3, 4 | 4, 3 | 4, 4 | 5, 3 | 5, 4 | 6, 3 | 10, 3 | 10, 4 | 10, 5
    conditions: ['a != n']
    task:
      observables:
      - parents: powers
        difficulty: medium
        question:
          type: number
          prompt: 'If $[[a]]^n = [[a^n : grouped]]$, what is $n$?'
          key: '[[n]]'
          form: whole_number
          hint: Keep multiplying by [[a]]. Count how many [[a]]s you use.
          solution: |
            $[[join(sequence(a, 0, n), " × ")]] = [[a^n : grouped]]$

            There are [[n : words]] [[a]]s, so $n = [[n]]$.
    misconceptions:
    - name: multiplies the base by the index
      answer: '[[a^(n - 1)]]'
      feedback: |
        That would make $[[a]] \times n$ equal [[a^n : grouped]]. Here $n$ counts how many [[a]]s are multiplied together.
    - name: counts the times signs for the index
      answer: '[[n - 1]]'
      feedback: Count the [[a]]s, not the times signs. The first [[a]] counts too.

- id: powers_mixed
  name: Powers in a longer calculation
  template:
    count: 10
    variables: ['b, n from 2, 3 | 2, 4 | 3, 2 | 3, 3 | 4, 2 | 5, 2 | 6, 2', a in 2..5, c in 3..12]
    conditions: [a != b]
    task:
      observables:
      - parents: powers
        difficulty: hard
        question:
          type: number
          prompt: Work out $[[c]] + [[a]] \times [[b]]^[[n]]$.
          key: '[[c + a*b^n]]'
          form: whole_number
          hint: Powers come first. Which comes next, adding or multiplying?
          solution: |
            The power comes first: $[[b]]^[[n]] = [[b^n]]$

            Then multiply: $[[a]] \times [[b^n]] = [[a*b^n]]$

            Then add: $[[c]] + [[a*b^n]] = [[c + a*b^n]]$
    misconceptions:
    - name: multiplies the base by the index
      answer: '[[c + a*b*n]]'
      feedback: $[[b]]^[[n]]$ means $[[join(sequence(b, 0, n), " × ")]]$, not $[[b]] \times [[n]]$.
    - name: multiplies before working out the power
      answer: '[[c + (a*b)^n]]'
      feedback: The index belongs only to the [[b]]. Work out $[[b]]^[[n]]$ first.
    - name: works from left to right whatever the operations
      answer: '[[(c + a)*b^n]]'
      feedback: Multiply before you add.

- id: index_laws_multiply
  name: Multiply powers
  template:
    count: 10
    variables: [v from a | n | x | y, p in 2..8, q in 2..7]
    task:
      observables:
      - parents: index_laws
        difficulty: easy
        question:
          type: expression
          prompt: Write $[[v]]^[[p]] \times [[v]]^[[q]]$ as a single power.
          key: '[[v]]^[[p + q]]'
          form: simplest
          hint: Imagine each power written out in full. How many times is $[[v]]$ there?
          solution: |
            To multiply powers of the same base, add the indices.

            $[[v]]^{[[p]] + [[q]]} = [[v]]^[[p + q]]$
    misconceptions:
    - name: multiplies the indices instead of adding
      answer: '[[v]]^[[p*q]]'
      feedback: There are [[p]] of $[[v]]$, and then [[q]] more. Add the indices.
    - name: adds the bases
      answer: 2[[v]]^[[p + q]]
      feedback: The index is right. The base stays as $[[v]]$, with no 2 in front.

- id: index_laws_missing
  name: Find the index after dividing
  template:
    count: 10
    variables: ['a in 2, 3, 5, 7, 10', p in 3..6, q in 2..4, r in 2..p + q - 1]
    conditions: [p != q]
    task:
      observables:
      - parents: index_laws
        difficulty: medium
        question:
          type: number
          prompt: If $([[a]]^[[p]])^[[q]] \div [[a]]^[[r]] = [[a]]^n$, what is $n$?
          key: '[[p*q - r]]'
          form: whole_number
          hint: Write the bracket as a single power of [[a]] first.
          solution: |
            For a power of a power, multiply the indices: $([[a]]^[[p]])^[[q]] = [[a]]^[[p*q]]$

            To divide, subtract them: $n = [[p*q]] - [[r]] = [[p*q - r]]$
    misconceptions:
    - name: divides the indices instead of subtracting
      answer: '[[p*q/r]]'
      feedback: Dividing cancels [[r]] of the [[a]]s, so subtract [[r]].
      when: p*q % r = 0
    - name: adds the indices for a power of a power
      answer: '[[p + q - r]]'
      feedback: The bracket has [[q]] lots of $[[a]]^[[p]]$ multiplied together, so multiply [[p]] by [[q]].

- id: index_laws_zero
  name: The index zero
  template:
    count: 10
    variables: [a in 2..9, b in 2..9, c in 2..5]
    conditions: [a != b]
    task:
      observables:
      - parents: index_laws
        difficulty: medium
        question:
          type: number
          prompt: Work out $[[a]] \times [[b]]^0 + [[c]]^2$.
          key: '[[a + c^2]]'
          form: whole_number
          hint: Think of $[[b]]^1 \div [[b]]^1$. What is its index, and what is its value?
          solution: |
            $[[b]]^0 = [[b]]^1 \div [[b]]^1 = 1$

            $[[a]] \times 1 + [[c^2]] = [[a + c^2]]$
    misconceptions:
    - name: thinks that the index 0 gives 0
      answer: '[[c^2]]'
      feedback: $[[b]]^0$ is 1, not 0. It is what you get when you divide a power by itself.
    - name: thinks that the index 0 changes nothing
      answer: '[[a*b + c^2]]'
      feedback: It is $[[b]]^1$ that is [[b]]. Divide that by [[b]] to get $[[b]]^0$.
    - name: multiplies before working out the power
      answer: '[[1 + c^2]]'
      feedback: The index 0 belongs only to the [[b]]. Multiply by [[a]] afterwards.

- id: index_laws_negative
  name: A negative index
  template:
    count: 10
    variables:
    - a, n from 2, 3 | 2, 4 | 2, 5 | 3, 2 | 3, 3 | 4, 2 | 4, 3 | 5, 2 | 5, 3 | 6, 2 | 7, 2 | 10, 3
    - p in 2..6
    task:
      observables:
      - parents: index_laws
        difficulty: hard
        question:
          type: number
          prompt: Work out $[[a]]^[[p]] \times [[a]]^{-[[p + n]]}$. Give a fraction, with no index.
          key: 1/[[a^n]]
          hint: Write it as a single power first. What does a negative index mean?
          solution: |
            Add the indices: $[[p]] + (-[[p + n]]) = -[[n]]$

            $[[a]]^{-[[n]]} = \frac{1}{[[a]]^[[n]]} = \frac{1}{[[a^n]]}$
    misconceptions:
    - name: thinks that a negative index makes a negative number
      answer: -[[a^n]]
      feedback: A negative index means "1 divided by". The answer is small, but positive.
    - name: ignores a minus sign
      answer: '[[a^n]]'
      feedback: That is $[[a]]^[[n]]$. The index is $-[[n]]$, so divide 1 by it.
    - name: multiplies the base by the index
      answer: 1/[[a*n]]
      feedback: $[[a]]^[[n]]$ means $[[join(sequence(a, 0, n), " × ")]]$, not $[[a]] \times [[n]]$.

- id: scientific_notation_ordinary
  name: Write it as an ordinary number
  template:
    count: 10
    variables: [digits in 12..98, n in 3..6, a = digits/10]
    conditions: [digits % 10 > 0]
    task:
      observables:
      - parents: scientific_notation
        difficulty: easy
        question:
          type: number
          prompt: 'Write $[[a : decimal]] \times 10^[[n]]$ as an ordinary number.'
          key: '[[a*10^n : grouped]]'
          form: whole_number
          hint: Each time you multiply by 10, the digits move one place to the left.
          solution: |
            $10^[[n]] = [[10^n : grouped]]$, so the digits move [[n]] places.

            $[[a : decimal]] \times [[10^n : grouped]] = [[a*10^n : grouped]]$
    misconceptions:
    - name: takes the index for the number of zeros
      answer: '[[digits*10^n : grouped]]'
      feedback: The index counts places, not zeros. The digit [[digits % 10]] fills one of the [[n]] places.
    - name: multiplies the base by the index
      answer: '[[a*10*n]]'
      feedback: '$10^[[n]]$ is [[10^n : grouped]], not $10 \times [[n]]$.'

- id: scientific_notation_small
  name: Write a small length in scientific notation
  template:
    count: 10
    variables:
    - thing, n, low, high from An ant, 3, 21, 89 | A grain of sand, 4, 21, 95 | A grain of pollen, 5, 15, 95 | A bacterium, 6, 11, 49
    - digits in low..high
    - a = digits/10
    conditions: [digits % 10 > 0]
    task:
      observables:
      - parents: scientific_notation
        difficulty: medium
        question:
          type: number
          prompt: |
            [[thing]] is [[a/10^n : decimal]] m long.

            Write this number in scientific notation (standard form).
          key: '[[a : decimal]] × 10^-[[n]]'
          form: standard_form
          hint: Start with a number between 1 and 10. How many times must you divide it by 10?
          solution: |
            Divide [[a : decimal]] by 10, [[n : words]] times, to get [[a/10^n : decimal]].

            So it is $[[a : decimal]] \times 10^{-[[n]]}$.
    misconceptions:
    - name: gives a small number a positive index
      answer: '[[a : decimal]] × 10^[[n]]'
      feedback: That is a large number. A number between 0 and 1 has a negative index.
    - name: takes the index for the number of zeros
      answer: '[[a : decimal]] × 10^-[[n - 1]]'
      feedback: Count the places that the digits move, not the zeros after the point.

- id: scientific_notation_multiply
  name: Multiply in scientific notation
  template:
    count: 10
    variables: [a in 3..9, b in 3..8, p in 3..8, q in 2..6, front = a*b/10]
    conditions: [a*b > 10, a*b % 10 > 0]
    task:
      observables:
      - parents: scientific_notation
        difficulty: hard
        question:
          type: number
          prompt: |
            Work out $([[a]] \times 10^[[p]]) \times ([[b]] \times 10^[[q]])$.

            Give your answer in scientific notation (standard form).
          key: '[[front : decimal]] × 10^[[p + q + 1]]'
          form: standard_form
          hint: Multiply the front numbers, then the powers. Is the new front number less than 10?
          solution: |
            $[[a]] \times [[b]] = [[a*b]]$ and $10^[[p]] \times 10^[[q]] = 10^[[p + q]]$.

            $[[a*b]] = [[front : decimal]] \times 10$, so the index goes up by 1.

            $[[front : decimal]] \times 10^[[p + q + 1]]$
    misconceptions:
    - name: leaves a front number of 10 or more
      answer: '[[a*b]] × 10^[[p + q]]'
      feedback: The value is right, but the front number must be less than 10.
    - name: changes the front number but not the index
      answer: '[[front : decimal]] × 10^[[p + q]]'
      feedback: You made [[a*b]] ten times smaller, so the index must go up by 1.
    - name: multiplies the indices instead of adding
      answer: '[[front : decimal]] × 10^[[p*q + 1]]'
      feedback: To multiply powers of 10, add the indices.
