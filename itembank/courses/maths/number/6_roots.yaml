# Square roots, cube roots and irrational numbers.
proficiencies:
- id: square_cube_roots
  name: Find square roots and cube roots
  stage: 8
  part_of: number
  standard: 8.EE.A.2
  usually_requires: [powers, multiply_divide_integers]
  claims: {yes: Can find square roots and cube roots and use them to solve problems.}
  lesson: |
    A **square root** undoes squaring. Since $7 \times 7 = 49$, we write $\sqrt{49} = 7$.

    ```figure
    square
    side 7 cm
    inside 49 cm²
    ```

    A **cube root** undoes cubing. Since $4 \times 4 \times 4 = 64$, we write $\sqrt[3]{64} = 4$.

    $\sqrt{49}$ means only the positive root. But the equation $x^2 = 49$ has two solutions, $7$ and $-7$, since $(-7)^2 = 49$ too.
- id: irrational_numbers
  name: Spot and estimate irrational numbers
  stage: 8
  part_of: number
  standard: 8.NS.A.1
  usually_requires: [square_cube_roots, fractions_to_decimals]
  claims: {yes: Can tell irrational numbers from rational ones and estimate a square root.}
  lesson: |
    A **rational** number can be written as a fraction of two integers. Its decimal ends or repeats.

    The decimal of an **irrational** number never ends and never repeats. $\pi$ is irrational. So is the square root of any whole number that is not a square.

    To estimate $\sqrt{20}$, use the squares on each side. $4^2 = 16$ and $5^2 = 25$, so it is between 4 and 5.

    Then try tenths. $4.4^2 = 19.36$ and $4.5^2 = 20.25$, so $\sqrt{20}$ is about 4.5.

task_models:
- id: square_cube_roots_square
  name: Find a square root
  template:
    count: 10
    variables: ['k in 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 15', 'n = k^2']
    task:
      observables:
      - parents: square_cube_roots
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: 'Work out $\sqrt{[[n]]}$.'
          key: '[[k]]'
          hint: Which positive number, multiplied by itself, makes [[n]]?
          solution: $[[k]] \times [[k]] = [[n]]$, so $\sqrt{[[n]]} = [[k]]$.
    misconceptions:
    - &halves
      name: halves instead of finding the square root
      answer: '[[n / 2 : decimal]]'
      feedback: That is half of [[n]]. A square root is multiplied by itself, not by 2.
    - name: squares instead of finding the square root
      answer: '[[n^2]]'
      feedback: That is [[n]] squared. A square root goes the other way.

- id: square_cube_roots_third
  name: Find a cube root
  template:
    count: 10
    variables: ['k in 2, 3, 4, 5, 6, 10, -2, -3, -4, -5, -10', 'n = k^3']
    task:
      observables:
      - parents: square_cube_roots
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Work out $\sqrt[3]{[[n]]}$.'
          key: '[[k]]'
          hint: Which number makes $[[n]]$ when it is cubed?
          solution: |
            $[[k]] \times [[k]] \times [[k]] = [[n]]$

            So $\sqrt[3]{[[n]]} = [[k]]$.
    misconceptions:
    - &divides_by_three
      name: divides by 3 instead of finding the cube root
      answer: '[[round(n / 3, 1) : decimal]] ± 0.3'
      feedback: Cubing multiplies three equal numbers. Which number makes $[[n]]$ when it is cubed?
    - name: leaves off the minus sign
      answer: '[[-k]]'
      when: k < 0
      feedback: $[[-k]]^3$ is positive. To get a negative cube, start with a negative number.
    - name: finds the square root instead of the cube root
      answer: '8'
      when: k = 4
      feedback: That number squared makes 64. The small 3 asks for the cube root.

- id: square_cube_roots_cube
  name: Edge of a cube from its volume
  template:
    count: 10
    variables: ['k in 2, 3, 4, 5, 6, 7, 8, 9, 10, 20', 'n = k^3']
    task:
      observables:
      - parents: square_cube_roots
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            The volume of this cube is [[n]] cm³. Find the length of an edge, $x$.

            ```figure
            cube
            side [[k]] cm as x
            ```
          key: '[[k]] cm'
          hint: The volume is $x^3$. Try a number, and see if it is too big or too small.
          solution: |
            $[[k]] \times [[k]] \times [[k]] = [[n]]$

            So the edge is $\sqrt[3]{[[n]]} = [[k]]$ cm.
    misconceptions:
    - *divides_by_three
    - name: finds the square root instead of the cube root
      answer: '[[sqrt(n)]]'
      when: k = 4 or k = 9
      feedback: That number squared makes [[n]]. For a volume, you need a number cubed.
    - name: gives the area of a face for the edge
      answer: '[[k^2]]'
      when: k != 3
      feedback: That is the area of one face. Find the length of its side.

- id: square_cube_roots_equation
  name: Solve an equation with a square
  template:
    count: 10
    variables: ['k in 3, 4, 5, 6, 8, 9, 10, 11, 12, 14, 20', 'n = k^2']
    task:
      observables:
      - parents: square_cube_roots
        difficulty: medium
        question:
          type: expression
          prompt: 'Solve $x^2 = [[n]]$. Give every solution.'
          key: 'x = [[k]] or x = -[[k]]'
          hint: Which numbers give [[n]] when squared? Think about both sides of 0.
          solution: |
            $[[k]]^2 = [[n]]$ and $(-[[k]])^2 = [[n]]$.

            So $x = [[k]]$ or $x = -[[k]]$.
    misconceptions:
    - name: forgets the negative root
      answer: 'x = [[k]]'
      feedback: That is one solution. A negative number also has a positive square.
    - name: forgets the positive root
      answer: 'x = -[[k]]'
      feedback: That is one solution. There is a positive one too.
    - name: halves instead of finding the square root
      answer: 'x = [[n / 2 : decimal]]'
      feedback: $x^2$ means $x$ multiplied by itself, not by 2.

- id: square_cube_roots_fence
  name: Perimeter of a square from its area
  template:
    count: 10
    variables: ['k in 5, 6, 7, 9, 10, 11, 12, 13, 14, 15, 20, 30', 'n = k^2']
    task:
      observables:
      - parents: square_cube_roots
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: A square garden has an area of [[n]] m². A fence goes all the way round it. How long is the fence?
          key: '[[4 * k]] m'
          hint: Use the area to find the length of one side first.
          solution: |
            One side is $\sqrt{[[n]]} = [[k]]$ m.

            The fence is $4 \times [[k]] = [[4 * k]]$ m.
    misconceptions:
    - name: stops before the last step
      answer: '[[k]]'
      feedback: That is one side. The fence goes round all four.
    - name: halves instead of finding the square root
      answer: '[[2 * n]]'
      feedback: A side is not half of the area. It is the number that, multiplied by itself, makes [[n]].
    - name: divides the area by 4
      answer: '[[n / 4 : decimal]]'
      feedback: The area is side times side. Take its square root to find a side.

- id: irrational_numbers_pick
  name: Pick out the irrational number
  template:
    count: 10
    variables:
    - n in 2, 3, 5, 6, 7, 8, 10, 11, 12, 15, 18, 20
    - number; reason from
      \sqrt{[[n]]}; [[n]] is not a square number |
      \sqrt{[[n]]}; [[n]] is not the square of a whole number |
      [[min(n, 4)]]\pi; $\pi$ is irrational
    - k in 2..10
    - bottom in 3, 7, 9, 11
    - top in 1..bottom - 1
    - long in 1.0625..4.9375 step 0.125
    conditions: ['gcd(top, bottom) = 1']
    task:
      observables:
      - parents: irrational_numbers
        difficulty: easy
        question:
          type: choice
          prompt: Which of these numbers is irrational?
          key: $[[number]]$
          hint: Try to write each one as a whole number or a fraction.
          solution: |
            $\sqrt{[[k^2]]} = [[k]]$, $[[top / bottom : tex]]$ is a fraction, and $[[long : decimal]]$ is a decimal that ends. Those are rational.

            $[[number]]$ is irrational, because [[reason]].
    misconceptions:
    - name: thinks that every square root is irrational
      answer: $\sqrt{[[k^2]]}$
      feedback: $\sqrt{[[k^2]]} = [[k]]$, which is a whole number. So it is rational.
    - name: thinks that a recurring decimal is irrational
      answer: '$[[top / bottom : tex]]$'
      feedback: Its decimal never ends, but it repeats. A fraction of whole numbers is always rational.
    - name: thinks that a long decimal is irrational
      answer: '$[[long : decimal]]$'
      feedback: This decimal ends, so it can be written as a fraction. It is rational.

- id: irrational_numbers_nearest
  name: Nearest whole number to a root
  template:
    count: 10
    variables:
    - k in 3..11
    - off in -3, -2, -1, 1, 2, 3
    - n = k^2 + off
    - low = if(off > 0, k, k - 1)
    conditions: ['abs(off) < k']
    task:
      observables:
      - parents: irrational_numbers
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Which whole number is closest to $\sqrt{[[n]]}$?'
          key: '[[k]]'
          hint: Find the square numbers just below and just above [[n]].
          solution: |
            $[[low]]^2 = [[low^2]]$ and $[[low + 1]]^2 = [[(low + 1)^2]]$, so $\sqrt{[[n]]}$ is between [[low]] and [[low + 1]].

            [[n]] is closer to [[k^2]], so $\sqrt{[[n]]}$ is closest to [[k]].
    misconceptions:
    - name: halves instead of finding the square root
      answer: '[[round(n / 2)]]'
      feedback: That comes from halving [[n]]. Look for a number whose square is close to [[n]].
    - name: gives the square instead of its root
      answer: '[[k^2]]'
      feedback: That is the closest square number. Now take its square root.
    - name: picks the further of two estimates
      answer: '[[k + sign(off)]]'
      feedback: The root is between [[low]] and [[low + 1]]. Which of their squares is closer to [[n]]?

- id: irrational_numbers_tenths
  name: Estimate a root to one decimal place
  template:
    count: 10
    variables:
    - n in 5, 6, 7, 8, 10, 11, 13, 14, 15, 17, 19, 22, 23, 27, 28, 29, 35, 40
    - whole = floor(sqrt(n))
    - low = floor(10 * sqrt(n)) / 10
    - high = low + 0.1
    - root = round(sqrt(n), 1)
    - excess = whole + (n - whole^2) / 10
    # Keeps the root clear of halfway, so that the nearer square settles it.
    conditions: ['abs(n - root^2) < 0.42 * (high^2 - low^2)']
    task:
      observables:
      - parents: irrational_numbers
        difficulty: hard
        question:
          type: number
          prompt: |
            A square has an area of [[n]] cm². Find the length of a side, to 1 decimal place.

            Do not use a calculator.
          key: '[[root : 1dp]] cm'
          hint: Find the two whole numbers that $\sqrt{[[n]]}$ lies between. Then square some tenths.
          solution: |
            The side is $\sqrt{[[n]]}$, which is between [[whole]] and [[whole + 1]].

            $[[low : 1dp]]^2 = [[low^2 : decimal]]$
            $[[high : 1dp]]^2 = [[high^2 : decimal]]$

            [[n]] is closer to [[root^2 : decimal]], so the side is about [[root : 1dp]] cm.
    misconceptions:
    - *halves
    - name: picks the further of two estimates
      answer: '[[low + high - root : 1dp]]'
      feedback: 'Close. Square both [[low : 1dp]] and [[high : 1dp]]. Which is nearer to [[n]]?'
    - name: writes what is left over as tenths
      answer: '[[excess : 1dp]]'
      when: excess < low or excess > high
      feedback: The amount above [[whole^2]] does not give the tenths. Square your answer to test it.
