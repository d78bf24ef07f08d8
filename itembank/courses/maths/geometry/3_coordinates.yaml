# Coordinates: points on a grid, and moving shapes on it.
proficiencies:
- id: coordinates
  name: Read and plot coordinates
  stage: 5
  part_of: geometry
  standard: 5.G.A.2
  claims: {yes: 'Can read, plot and use points whose coordinates are positive.'}
  lesson: |
    Coordinates tell you where a point is. Start at the **origin**, $(0, 0)$.

    The first number, $x$, is how far **across**. The second, $y$, is how far **up**.

    ```figure
    coordinates
    x from 0 to 6
    y from 0 to 4
    point (5, 2) as A
    ```

    Point A is 5 across and 2 up. Write it as $(5, 2)$.

- id: four_quadrants
  name: Use negative coordinates
  stage: 6
  part_of: geometry
  standard: 6.NS.C.8
  usually_requires: [coordinates, negative_numbers]
  claims: {yes: 'Can use points in all four quadrants, and find distances along grid lines.'}
  lesson: |
    The axes go on past 0. Left of the origin, $x$ is negative. Below it, $y$ is negative.

    ```figure
    coordinates
    x from -4 to 4
    y from -3 to 3
    point (-3, -2) as A
    point (2, -2) as B
    ```

    A is 3 left and 2 down, at $(-3, -2)$. B is at $(2, -2)$.

    From A to the $y$-axis is 3 units, and on to B is 2 more. They are 5 units apart.

- id: transformations
  name: Translate, reflect and rotate shapes
  stage: 8
  part_of: geometry
  standard: 8.G.A.3
  usually_requires: [four_quadrants]
  claims: {yes: 'Can find where a point goes after a translation, reflection or rotation.'}
  lesson: |
    A **translation** slides a shape. A **reflection** flips it over a mirror line. A **rotation** turns it about a point. Its size stays the same.

    Follow one corner at a time.

    ```figure
    coordinates
    point (4, 1) as A
    point (2, 4) as B
    point (4, -1) as C
    point (-1, 4) as D
    ```

    - Translate A by 2 left and 3 up, and it goes to B, $(2, 4)$. Count the squares.
    - Reflect A in the $x$-axis, and it goes to C, $(4, -1)$. It is just as far from the mirror, on the other side.
    - Rotate A 90° anticlockwise about the origin, and it goes to D, $(-1, 4)$. The path "4 right, 1 up" turns into "4 up, 1 left".

task_models:
- id: coordinates_read
  name: Read a point
  template:
    count: 10
    variables:
    - a in 1..7
    - b in 1..6
    - letter from A | B | P | Q
    conditions: ['a != b']
    task:
      observables:
      - parents: coordinates
        difficulty: easy
        question:
          type: expression
          prompt: |
            Write the coordinates of point [[letter]].

            ```figure
            coordinates
            x from 0 to 8
            y from 0 to 7
            point ([[a]], [[b]]) as [[letter]]
            ```
          key: ([[a]], [[b]])
          hint: Start at 0. Go across first, then up.
          solution: '[[letter]] is [[a]] across and [[b]] up, so it is at $([[a]], [[b]])$.'
    misconceptions:
    - name: swaps x and y
      answer: ([[b]], [[a]])
      feedback: The first number is how far across. The second is how far up.

- id: coordinates_plot
  name: Plot a point
  template:
    count: 10
    variables:
    - a in 0..7
    - b in 0..6
    conditions: ['a != b']
    task:
      observables:
      - parents: coordinates
        difficulty: easy
        question:
          type: grid
          prompt: Plot the point $([[a]], [[b]])$.
          x_axis: from 0 to 8
          y_axis: from 0 to 7
          key: ([[a]], [[b]])
          hint: Start at 0. The first number is how far across.
          solution: |
            From 0, go [[a]] across and [[b]] up.

            ```figure
            coordinates
            x from 0 to 8
            y from 0 to 7
            point ([[a]], [[b]])
            ```

- id: coordinates_corner
  name: Find the last corner of a rectangle
  template:
    count: 10
    variables:
    - a in 1..3
    - b in 1..3
    - c in a + 3..7
    - d in b + 2..6
    - flip_x in 0, 1
    - flip_y in 0, 1
    - x = if(flip_x, a, c)
    - y = if(flip_y, b, d)
    - u = a + c - x
    - v = b + d - y
    conditions: ['x != y']
    task:
      observables:
      - parents: coordinates
        difficulty: medium
        question:
          type: expression
          prompt: |
            A, B and C are three corners of a rectangle. Write the coordinates of the fourth corner.

            ```figure
            coordinates
            x from 0 to 8
            y from 0 to 7
            segment ([[x]], [[v]]) ([[u]], [[v]]) ([[u]], [[y]])
            point ([[x]], [[v]]) as A
            point ([[u]], [[v]]) as B
            point ([[u]], [[y]]) as C
            ```
          key: ([[x]], [[y]])
          hint: Picture the two missing sides. Where do they meet?
          solution: |
            It is as far across as A, and as far up as C. That is $([[x]], [[y]])$.

            ```figure
            coordinates
            x from 0 to 8
            y from 0 to 7
            shape ([[a]], [[b]]) ([[c]], [[b]]) ([[c]], [[d]]) ([[a]], [[d]])
            point ([[x]], [[y]]) as D
            ```
    misconceptions:
    - name: swaps x and y
      answer: ([[y]], [[x]])
      feedback: You found the corner. Write how far across first, then how far up.

- id: coordinates_move
  name: Follow moves on a grid
  template:
    count: 10
    variables:
    - who from A robot | An ant | A counter
    - a in 3..9
    - b in 3..9
    - across, i from right, 1 | left, -1
    - upright, j from up, 1 | down, -1
    - p in 2..6
    - q in 2..6
    - x = a + i*p
    - y = b + j*q
    conditions: ['p != q', 'x >= 0', 'y >= 0', 'a + j*q >= 0', 'b + i*p >= 0', 'i + j < 2']
    task:
      observables:
      - parents: coordinates
        difficulty: hard
        question:
          type: expression
          prompt: |
            [[who]] is at $([[a]], [[b]])$ on a grid. It moves [[q]] squares [[upright]], then [[p]] squares [[across]].

            Where is it now? Write the coordinates.
          key: ([[x]], [[y]])
          hint: Which number changes when it moves [[upright]]? A quick sketch may help.
          solution: |
            Moving [[upright]] changes $y$: $[[b]] [[j*q : signed]] = [[y]]$

            Moving [[across]] changes $x$: $[[a]] [[i*p : signed]] = [[x]]$

            It is at $([[x]], [[y]])$.
    misconceptions:
    - name: swaps x and y
      answer: ([[a + j*q]], [[b + i*p]])
      feedback: Up and down change the second number. Left and right change the first.
    - name: moves the wrong way along an axis
      answer: ([[a + p]], [[b + q]])
      feedback: Moving left or down makes a number smaller.

- id: four_quadrants_read
  name: Read a point in any quadrant
  template:
    count: 10
    variables:
    - i, j from -1, 1 | 1, -1 | -1, -1
    - p in 1..4
    - q in 1..4
    - a = i*p
    - b = j*q
    - letter from A | B | P | Q
    conditions: ['p != q']
    task:
      observables:
      - parents: four_quadrants
        difficulty: easy
        question:
          type: expression
          prompt: |
            Write the coordinates of point [[letter]].

            ```figure
            coordinates
            point ([[a]], [[b]]) as [[letter]]
            ```
          key: ([[a]], [[b]])
          hint: Start at 0. Go left or right first, then up or down.
          solution: '[[letter]] is [[p]] [[if(a < 0, "left", "right")]] and [[q]] [[if(b < 0, "down", "up")]], so it is at $([[a]], [[b]])$.'
    misconceptions:
    - name: swaps x and y
      answer: ([[b]], [[a]])
      feedback: The first number is left or right. The second is up or down.
    - name: leaves off the minus sign
      answer: ([[p]], [[q]])
      feedback: Left of 0, $x$ is negative. Below 0, $y$ is negative.

- id: four_quadrants_distance
  name: Distance across an axis
  template:
    count: 10
    variables:
    - p in 2..9
    - q in 2..9
    - c in -8..8
    - same, other from y, x | x, y
    - a = if(same = "y", -p, c)
    - b = if(same = "y", c, q)
    - u = if(same = "y", q, c)
    - v = if(same = "y", c, -p)
    conditions: ['p != q', 'c != 0']
    task:
      observables:
      - parents: four_quadrants
        difficulty: medium
        question:
          type: number
          prompt: |
            Point A is at $([[a]], [[b]])$. Point B is at $([[u]], [[v]])$.

            How many units apart are they?
          key: '[[p + q]]'
          form: whole_number
          hint: One coordinate is the same for both. For the other, count to 0 and then past it.
          solution: |
            Only $[[other]]$ changes. From $[[-p]]$ to 0 is [[p]] units. From 0 to [[q]] is [[q]] more.

            $[[p]] + [[q]] = [[p + q]]$ units
    misconceptions:
    - name: ignores a minus sign
      answer: '[[abs(p - q)]]'
      feedback: The points are on opposite sides of an axis. Add their distances from it.
    - name: gives a negative distance
      answer: '[[-p - q]]'
      feedback: A distance is never negative.
    - name: counts the marks instead of the steps
      answer: '[[p + q + 1]]'
      feedback: Count the steps between the points. Do not count the place where you start.

- id: four_quadrants_square
  name: Find a corner of a square
  template:
    count: 10
    variables:
    - a in -4..-1
    - c in 1..4
    - s = c - a
    - way, j from below, -1 | above, 1
    - k in 1..min(s - 1, 4)
    - b = -j*k
    - y = b + j*s
    - letter, under, x from C, B, 1 | D, A, 0
    - u = if(x, c, a)
    conditions: ['s > 3', 'abs(y) <= 5', 'u != y']
    task:
      observables:
      - parents: four_quadrants
        difficulty: hard
        question:
          type: expression
          prompt: |
            AB is one side of the square ABCD. The rest of the square is [[way]] AB.

            Corner [[letter]] is straight [[way]] [[under]]. Write its coordinates.

            ```figure
            coordinates
            segment ([[a]], [[b]]) ([[c]], [[b]])
            point ([[a]], [[b]]) as A
            point ([[c]], [[b]]) as B
            ```
          key: ([[u]], [[y]])
          hint: How long is AB? Every side of a square has that length.
          solution: |
            AB is [[s]] units long. Go [[s]] [[if(j < 0, "down", "up")]] from [[under]] to reach $([[u]], [[y]])$.

            ```figure
            coordinates
            shape ([[a]], [[b]]) ([[c]], [[b]]) ([[c]], [[y]]) ([[a]], [[y]])
            point ([[u]], [[y]]) as [[letter]]
            ```
    misconceptions:
    - name: swaps x and y
      answer: ([[y]], [[u]])
      feedback: You found the corner. Write left or right first, then up or down.
    - name: counts from the axis, not from the point
      answer: ([[u]], [[j*s]])
      feedback: The side is [[s]] units long. Count them from [[under]], not from the axis.
    - name: leaves off the minus sign
      answer: ([[abs(u)]], [[abs(y)]])
      when: u < 0 or y < 0
      feedback: Left of 0, $x$ is negative. Below 0, $y$ is negative.

- id: transformations_translate
  name: Translate a triangle
  template:
    count: 10
    variables:
    - i, j from 1, 1 | 1, -1 | -1, 1 | -1, -1
    - a in -4*i, -3*i, -2*i
    - b in -3*j, -2*j
    - p in 3..6
    - q in 2..5
    - x = a + i*p
    - y = b + j*q
    - across = if(i > 0, "right", "left")
    - upright = if(j > 0, "up", "down")
    conditions: ['p != q', 'abs(x) < 4', 'x != y']
    task:
      observables:
      - parents: transformations
        difficulty: easy
        question:
          type: expression
          prompt: |
            The triangle is translated [[p]] squares [[across]] and [[q]] squares [[upright]].

            Where does corner A go? Write the coordinates.

            ```figure
            coordinates
            shape ([[a]], [[b]]) ([[a + 2*i]], [[b]]) ([[a + 2*i]], [[b - 2*j]])
            point ([[a]], [[b]]) as A
            ```
          key: ([[x]], [[y]])
          hint: Put your finger on A, and count the squares as you move.
          solution: |
            A starts at $([[a]], [[b]])$.

            Moving [[across]]: $[[a]] [[i*p : signed]] = [[x]]$

            Moving [[upright]]: $[[b]] [[j*q : signed]] = [[y]]$

            A goes to $([[x]], [[y]])$.
    misconceptions:
    - name: swaps x and y
      answer: ([[y]], [[x]])
      feedback: Write left or right first, then up or down.
    - name: moves the wrong way along an axis
      answer: ([[a + p]], [[b + q]])
      when: i + j < 2
      feedback: Moving left or down makes a coordinate smaller.
    - name: gives the move, not the new point
      answer: ([[i*p]], [[j*q]])
      feedback: That is the move itself. Start at A, and find where it ends.

- id: transformations_reflect
  name: Reflect a triangle in an axis
  template:
    count: 10
    variables:
    - i, j from 1, 1 | 1, -1 | -1, 1 | -1, -1
    - p in 3, 4
    - q in 2..4
    - a = i*p
    - b = j*q
    - axis, other, k from x, y, 1 | y, x, -1
    - x = k*a
    - y = -k*b
    conditions: ['p != q']
    task:
      observables:
      - parents: transformations
        difficulty: medium
        question:
          type: expression
          prompt: |
            The triangle is reflected in the $[[axis]]$-axis.

            Where does corner A go? Write the coordinates.

            ```figure
            coordinates
            shape ([[a]], [[b]]) ([[a]], [[j]]) ([[i]], [[j]])
            point ([[a]], [[b]]) as A
            ```
          key: ([[x]], [[y]])
          hint: The $[[axis]]$-axis is the mirror. A goes just as far from it on the other side.
          solution: |
            A is at $([[a]], [[b]])$. Its $[[axis]]$ stays the same, and its $[[other]]$ changes sign. It goes to $([[x]], [[y]])$.

            ```figure
            coordinates
            shape ([[a]], [[b]]) ([[a]], [[j]]) ([[i]], [[j]])
            shape ([[x]], [[y]]) ([[x]], [[-k*j]]) ([[k*i]], [[-k*j]])
            point ([[a]], [[b]]) as A
            point ([[x]], [[y]]) as A′
            ```
    misconceptions:
    - name: reflects in the wrong axis
      answer: ([[-x]], [[-y]])
      feedback: That is a reflection in the $[[other]]$-axis. The $x$-axis goes across, and the $y$-axis goes up.
    - name: changes both signs in a reflection
      answer: ([[-a]], [[-b]])
      feedback: That is a half turn. A reflection in an axis changes the sign of only one coordinate.

- id: transformations_rotate
  name: Rotate a triangle about the origin
  template:
    count: 10
    variables:
    - i, j from 1, 1 | 1, -1 | -1, 1 | -1, -1
    - p in 3, 4
    - q in 2..4
    - a = i*p
    - b = j*q
    - way, k from clockwise, 1 | anticlockwise, -1
    - x = k*b
    - y = -k*a
    conditions: ['p != q']
    task:
      observables:
      - parents: transformations
        difficulty: hard
        question:
          type: expression
          prompt: |
            The triangle is rotated 90° [[way]] about the origin.

            Where does corner A go? Write the coordinates.

            ```figure
            coordinates
            shape ([[a]], [[b]]) ([[a]], [[j]]) ([[i]], [[j]])
            point ([[a]], [[b]]) as A
            ```
          key: ([[x]], [[y]])
          hint: 'Think of the path from the origin to A: across, then up or down. Give that path a quarter turn.'
          solution: |
            A is [[p]] [[if(a > 0, "right", "left")]] and [[q]] [[if(b > 0, "up", "down")]]. After the turn, that is [[p]] [[if(y > 0, "up", "down")]] and [[q]] [[if(x > 0, "right", "left")]]. It goes to $([[x]], [[y]])$.

            ```figure
            coordinates
            shape ([[a]], [[b]]) ([[a]], [[j]]) ([[i]], [[j]])
            shape ([[x]], [[y]]) ([[k*j]], [[y]]) ([[k*j]], [[-k*i]])
            point ([[a]], [[b]]) as A
            point ([[x]], [[y]]) as A′
            ```
    misconceptions:
    - name: rotates the wrong way
      answer: ([[-x]], [[-y]])
      feedback: You turned the other way. Clockwise is the way that a clock's hands move.
    - name: reflects instead of rotating
      answer: ([[sign(x)*p]], [[sign(y)*q]])
      feedback: That is a reflection. In a quarter turn, the distances across and up swap places.
    - name: makes a half turn for a quarter turn
      answer: ([[-a]], [[-b]])
      feedback: That is a turn of 180°. 90° is a quarter turn.
