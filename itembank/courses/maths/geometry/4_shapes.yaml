# Shapes: their names, similar shapes, and Pythagoras' theorem.
proficiencies:
- id: classify_shapes
  name: Sort triangles and quadrilaterals
  stage: 5
  part_of: geometry
  standard: 5.G.B.4
  usually_requires: [kinds_of_angle]
  claims: {yes: 'Can name shapes from their sides and angles, and knows that a shape can have several names.'}
  lesson: |
    A triangle is **equilateral** if all 3 sides are equal, **isosceles** if 2 are, and **scalene** if none are.

    A **quadrilateral** is any shape with 4 straight sides.

    | Name | It must have |
    |---|---|
    | Parallelogram | 2 pairs of parallel sides |
    | Rectangle | 4 right angles |
    | Rhombus | 4 equal sides |
    | Square | 4 right angles and 4 equal sides |

    **Example.** A square has 4 right angles, so it is also a rectangle. Its **best** name is square, as that tells you most.

- id: similar_shapes
  name: Find lengths in similar shapes
  stage: 8
  part_of: geometry
  standard: 8.G.A.4
  usually_requires: [transformations, scale_drawings]
  claims: {yes: 'Can find a scale factor, and use it to find a length in a similar shape.'}
  lesson: |
    Shapes are **similar** if one is an enlargement of the other. Their angles are the same. Every length is multiplied by the same **scale factor**.

    ```figure
    grid 12 by 6
    shape (1, 1) (4, 1) (1, 3) as A
    shape (5, 1) (11, 1) (5, 5) as B
    ```

    The bases are 3 and 6, and $6 \div 3 = 2$. So the scale factor from A to B is 2.

    A is 2 high, so B is $2 \times 2 = 4$ high.

- id: pythagoras
  name: Use Pythagoras' theorem
  stage: 8
  part_of: geometry
  standard: 8.G.B.7
  usually_requires: [square_cube_roots, triangle_area]
  claims: {yes: Can find a missing side of a right-angled triangle.}
  lesson: |
    In a right-angled triangle, the longest side is opposite the right angle. It is the **hypotenuse**, $c$.

    ```figure
    right triangle
    base 4 as a
    height 3 as b
    hypotenuse c
    ```

    $a^2 + b^2 = c^2$

    If $a = 4$ and $b = 3$, then $c^2 = 16 + 9 = 25$. So $c = \sqrt{25} = 5$.

    To find a shorter side, subtract: $b^2 = 25 - 16 = 9$, so $b = 3$.

task_models:
- id: classify_shapes_triangle
  name: Name a triangle from its sides
  template:
    count: 10
    variables:
    - >-
      a, b, c from
      4, 4, 4 |
      7, 7, 7 |
      9, 9, 9 |
      3, 5, 5 |
      8, 5, 5 |
      7, 7, 4 |
      6, 9, 6 |
      8, 6, 7 |
      6, 3, 5 |
      9, 7, 4
    - lengths = count(distinct(list(a, b, c)))
    - kind = item(list("Equilateral", "Isosceles", "Scalene"), lengths)
    - equal = item(list("All three", "Two", "No"), lengths)
    task:
      observables:
      - parents: classify_shapes
        difficulty: easy
        question:
          type: choice
          prompt: |
            What is the best name for this triangle?

            ```figure
            triangle
            sides [[a]] cm, [[b]] cm, [[c]] cm
            ```
          options: [Equilateral, Isosceles, Scalene]
          shuffle: no
          key: '[[kind]]'
          hint: How many of its sides are the same length?
          solution: '[[equal]] sides are equal, so the best name is **[[kind]]**.'
    misconceptions:
    - name: mixes up isosceles and equilateral
      answer: '[[if(kind = "Isosceles", "Equilateral", "Isosceles")]]'
      when: kind != "Scalene"
      feedback: With three equal sides, the best name is equilateral. With just two, it is isosceles.
    - name: mixes up isosceles and scalene
      answer: '[[if(kind = "Isosceles", "Scalene", "Isosceles")]]'
      when: kind != "Equilateral"
      feedback: An isosceles triangle has two equal sides. A scalene triangle has none.

- id: classify_shapes_quadrilateral
  name: Name a quadrilateral from its sides and angles
  template:
    count: 10
    variables:
    - s in 3..7
    - kind, more, square from Square, 0, 1 | Rectangle, 2, 1 | Rhombus, 0, 0 | Parallelogram, 2, 0
    - slant, run, rise from 60, 0.5, 0.866 | 70, 0.342, 0.94
    - angle = if(square, 90, slant)
    - b = s + more
    - dx = if(square, 0, s*run)
    - dy = if(square, s, s*rise)
    - sides = if(more, "Only its opposite sides are equal", "All four sides are equal")
    - corners = if(square, "four right angles", "no right angles")
    task:
      observables:
      - parents: classify_shapes
        difficulty: medium
        question:
          type: choice
          prompt: |
            What is the best name for this shape?

            ```figure
            polygon
            corners (0, 0) ([[b]], 0) ([[b + dx : decimal]], [[dy : decimal]]) ([[dx : decimal]], [[dy : decimal]])
            sides [[b]] as [[b]] cm, [[s]] as [[s]] cm, [[b]] as [[b]] cm, [[s]] as [[s]] cm
            angles [[angle]], [[180 - angle]], [[angle]], [[180 - angle]]
            ```
          options: [Parallelogram, Rectangle, Rhombus, Square]
          shuffle: no
          key: '[[kind]]'
          hint: Are all four sides equal? Are the corners right angles?
          solution: '[[sides]], and it has [[corners]]. The best name is **[[kind]]**.'
    misconceptions:
    - name: does not check for right angles
      answer: '[[if(more, "Rectangle", "Square")]]'
      when: not square
      feedback: That shape must have four right angles. Look at the corners.
    - name: does not check for equal sides
      answer: '[[if(square, "Square", "Rhombus")]]'
      when: more > 0
      feedback: That shape must have four equal sides. Look at the lengths.
    - name: gives a true name, but not the best one
      answer: '[[if(kind = "Square", "Rectangle", "Parallelogram")]]'
      when: kind != "Parallelogram"
      feedback: That is true, but another name tells you more. Look at both the sides and the corners.
    - name: gives a true name, but not the best one
      answer: Rhombus
      when: kind = "Square"
      feedback: That is true, but another name tells you more. Look at the corners too.

- id: classify_shapes_always
  name: Always, sometimes or never
  template:
    count: 10
    variables:
    - >-
      first; second; answer; why from
      A square; a rectangle; Always; Every square has four right angles, which is all that a rectangle needs |
      A square; a rhombus; Always; Every square has four equal sides, which is all that a rhombus needs |
      A rectangle; a parallelogram; Always; Every rectangle has two pairs of parallel sides |
      A rhombus; a parallelogram; Always; Every rhombus has two pairs of parallel sides |
      A rectangle; a square; Sometimes; A rectangle is a square only if its four sides are equal |
      A rhombus; a square; Sometimes; A rhombus is a square only if it has four right angles |
      A parallelogram; a rectangle; Sometimes; A parallelogram is a rectangle only if it has four right angles |
      A right-angled triangle; isosceles; Sometimes; The two sides at the right angle can be equal, but need not be |
      A right-angled triangle; equilateral; Never; The angles of an equilateral triangle are all equal, and all acute |
      An isosceles triangle; scalene; Never; An isosceles triangle has two equal sides, but a scalene triangle has none
    task:
      observables:
      - parents: classify_shapes
        difficulty: hard
        question:
          type: choice
          prompt: |
            Is this always true, sometimes true or never true?

            **[[first]] is [[second]].**
          options: [Always, Sometimes, Never]
          shuffle: no
          key: '[[answer]]'
          hint: What makes a shape [[second]]? Draw some examples to test the sentence.
          solution: '**[[answer]].** [[why]].'
    misconceptions:
    - name: thinks that a shape has only one name
      answer: Never
      when: answer != "Never"
      feedback: A shape can have more than one name. Check what it needs to be [[second]].
    - name: takes a special case for every case
      answer: Always
      when: answer = "Sometimes"
      feedback: Some are, but not all. Try to draw one that is not [[second]].
    - name: does not check what a shape must have
      answer: Sometimes
      when: answer != "Sometimes"
      feedback: Try to draw one that is [[second]], and one that is not. Only one of these can be done.

- id: similar_shapes_factor
  name: Find the scale factor
  template:
    count: 10
    variables:
    - >-
      k, w, h from
      2, 3, 2 |
      2, 5, 3 |
      2, 3, 4 |
      3, 2, 1 |
      3, 3, 2 |
      3, 2, 3 |
      3, 3, 1 |
      4, 2, 1 |
      4, 1, 2 |
      5, 2, 1
    task:
      observables:
      - parents: similar_shapes
        difficulty: easy
        question:
          type: number
          prompt: |
            Rectangle B is an enlargement of rectangle A. What is the scale factor?

            ```figure
            grid [[w + k*w + 3]] by [[k*h + 2]]
            shape (1, 1) ([[w + 1]], 1) ([[w + 1]], [[h + 1]]) (1, [[h + 1]]) as A
            shape ([[w + 2]], 1) ([[w + 2 + k*w]], 1) ([[w + 2 + k*w]], [[k*h + 1]]) ([[w + 2]], [[k*h + 1]]) as B
            ```
          key: '[[k]]'
          hint: Count along the bottom of each rectangle. How many times as long is B?
          solution: |
            The bottom of A is [[w]] across. The bottom of B is [[k*w]] across.

            The scale factor is $[[k*w]] \div [[w]] = [[k]]$.
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[k*w - w]]'
      feedback: That is how much longer it is. A scale factor says how many times as long.
    - name: scales the wrong way
      answer: 1/[[k]]
      feedback: That goes from B to A. Divide the length in B by the length in A.
    - name: compares areas, not lengths
      answer: '[[k*k]]'
      feedback: That is how many times A fits into B. A scale factor compares lengths.

- id: similar_shapes_side
  name: Find a side of a similar triangle
  template:
    count: 10
    variables:
    - a, b, c from 6, 4, 5 | 8, 6, 5 | 4, 6, 5 | 10, 8, 7 | 8, 10, 7 | 6, 8, 7 | 10, 6, 8
    - k in 1.5, 2.5, 3, 4
    task:
      observables:
      - parents: similar_shapes
        difficulty: medium
        question:
          type: number
          prompt: |
            Triangle PQR is similar to triangle ABC. PQ matches AB, and QR matches BC.

            ```figure
            triangle
            sides [[a]] cm, [[b]] cm, [[c]] cm
            names A, B, C
            ```

            PQ is [[k*a]] cm long. How long is QR?
          key: '[[k*b]] cm'
          form: whole_number
          hint: Use PQ and AB to find the scale factor.
          solution: |
            The scale factor is $[[k*a]] \div [[a]] = [[k : decimal]]$.

            QR is $[[b]] \times [[k : decimal]] = [[k*b]]$ cm.
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[b + k*a - a]]'
      feedback: Similar shapes do not add the same length to each side. They multiply each side by the same number.
    - name: matches the wrong sides
      answer: '[[k*c : decimal]]'
      feedback: That is PR. Side QR matches BC.
    - name: stops at the scale factor
      answer: '[[k : decimal]]'
      feedback: That is the scale factor. Now multiply BC by it.

- id: similar_shapes_shadow
  name: Find a height from a shadow
  template:
    count: 10
    variables:
    - thing from tree | tower | flagpole | building
    - h, s from 2, 3 | 3, 2 | 2, 5 | 3, 4 | 1.5, 2 | 1.5, 1 | 2, 4
    - k in 3..6
    conditions: ['k*h % 1 = 0']
    task:
      observables:
      - parents: similar_shapes
        difficulty: hard
        question:
          type: number
          prompt: |
            A post [[h : decimal]] m tall has a shadow [[s]] m long. At the same time, a [[thing]] has a shadow [[k*s]] m long.

            How tall is the [[thing]]?

            ```figure
            right triangle
            base [[k*s]] m
            height [[k*h]] m as ?
            title The [[thing]] and its shadow
            ```
          key: '[[k*h]] m'
          form: whole_number
          hint: The post and its shadow make a similar triangle. Compare the two shadows.
          solution: |
            The sun is at the same angle for both, so the triangles are similar.

            The scale factor is $[[k*s]] \div [[s]] = [[k]]$.

            The [[thing]] is $[[h : decimal]] \times [[k]] = [[k*h]]$ m tall.
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[k*s + h - s : decimal]]'
      feedback: The triangles are similar, so lengths are multiplied. How many times as long is the big shadow?
    - name: stops at the scale factor
      answer: '[[k]]'
      feedback: That is the scale factor. Now multiply the height of the post by it.
    - name: matches the wrong sides
      answer: '[[k*s*s/h : number]]'
      when: k*s*s/h % 0.5 = 0
      feedback: Match shadow with shadow, and height with height.

- id: pythagoras_hypotenuse
  name: Find the hypotenuse
  template:
    count: 10
    variables:
    - >-
      a, b, c from
      3, 4, 5 |
      8, 6, 10 |
      12, 5, 13 |
      9, 12, 15 |
      15, 8, 17 |
      12, 16, 20 |
      40, 30, 50 |
      20, 15, 25 |
      24, 10, 26 |
      60, 80, 100
    - unit from cm | m
    task:
      observables:
      - parents: pythagoras
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the length $x$.

            ```figure
            right triangle
            base [[a]] [[unit]]
            height [[b]] [[unit]]
            hypotenuse x
            ```
          key: '[[c]] [[unit]]'
          form: whole_number
          hint: $x$ is the hypotenuse. Start by squaring the other two sides.
          solution: |
            $x^2 = [[a]]^2 + [[b]]^2$

            $x^2 = [[a*a]] + [[b*b]] = [[c*c]]$

            $x = \sqrt{[[c*c]]} = [[c]]$ [[unit]]
    misconceptions:
    - name: forgets the square root
      answer: '[[c*c]]'
      feedback: That is $x^2$. Now take its square root.
    - name: does not square the sides
      answer: '[[a + b]]'
      feedback: It is the squares of the sides that add up. Square each side first.

- id: pythagoras_shorter
  name: Find a shorter side
  template:
    count: 10
    variables:
    - p, q, c from 6, 8, 10 | 5, 12, 13 | 9, 12, 15 | 8, 15, 17 | 12, 16, 20 | 30, 40, 50 | 15, 20, 25
    - a in p, q
    - x = p + q - a
    - known, unknown from base, height | height, base
    task:
      observables:
      - parents: pythagoras
        difficulty: medium
        question:
          type: number
          prompt: |
            Find the length $x$.

            ```figure
            right triangle
            [[known]] [[a]] cm
            [[unknown]] x
            hypotenuse [[c]] cm
            ```
          key: '[[x]] cm'
          form: whole_number
          hint: Which side is the hypotenuse? $x$ must be shorter than that.
          solution: |
            The hypotenuse is [[c]] cm, so subtract.

            $x^2 = [[c]]^2 - [[a]]^2$

            $x^2 = [[c*c]] - [[a*a]] = [[x*x]]$

            $x = \sqrt{[[x*x]]} = [[x]]$ cm
    misconceptions:
    - name: forgets the square root
      answer: '[[x*x]]'
      feedback: That is $x^2$. Now take its square root.
    - name: does not square the sides
      answer: '[[c - a]]'
      feedback: Square each length before you subtract. Then take the square root.
    - name: adds the squares to find a shorter side
      answer: '[[round(sqrt(c*c + a*a), 1) : decimal]]'
      feedback: $x$ is shorter than the hypotenuse. Subtract the squares.

- id: pythagoras_shortcut
  name: How much shorter is the diagonal?
  template:
    count: 10
    variables:
    - name from Aisha | Mateo | Yuki | Kofi | Elena
    - >-
      h, w, c, place from
      30, 40, 50, field |
      60, 80, 100, field |
      50, 120, 130, park |
      90, 120, 150, park |
      15, 20, 25, playground |
      12, 16, 20, playground |
      80, 150, 170, field |
      18, 24, 30, playground |
      9, 12, 15, garden |
      8, 15, 17, garden
    task:
      observables:
      - parents: pythagoras
        difficulty: hard
        question:
          type: number
          prompt: |
            This [[place]] is a rectangle. [[name]] walks from A to C along two sides. A friend walks straight across from A to C.

            How much shorter is the friend's walk?

            ```figure
            rectangle
            width [[w]] m
            height [[h]] m
            names A, B, C, D
            ```
          key: '[[w + h - c]] m'
          form: whole_number
          hint: The straight path is the hypotenuse of a right-angled triangle. Find it, then compare the two walks.
          solution: |
            $[[w]]^2 + [[h]]^2 = [[c*c : grouped]]$

            The straight path is $\sqrt{[[c*c : grouped]]} = [[c]]$ m.

            The two sides make $[[w]] + [[h]] = [[w + h]]$ m.

            $[[w + h]] - [[c]] = [[w + h - c]]$ m
    misconceptions:
    - name: stops before the last step
      answer: '[[c]]'
      feedback: That is the length of the straight path. How much shorter is it than the two sides?
    - name: does not square the sides
      answer: '0'
      feedback: The straight path is shorter than the two sides. Square them, add, and take the square root.
