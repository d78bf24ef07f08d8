# Angles: their kinds, and finding them on lines, in triangles and between parallel lines.
proficiencies:
- id: kinds_of_angle
  name: Name kinds of angle
  stage: 4
  part_of: geometry
  standard: 4.G.A.1
  claims: {yes: 'Can tell acute, right, obtuse, straight and reflex angles apart.'}
  lesson: |
    An angle is an amount of turn. A full turn is 360 degrees, written 360°.

    | Kind | Size |
    |---|---|
    | Acute | Less than 90° |
    | Right | 90°, a square corner |
    | Obtuse | Between 90° and 180° |
    | Straight | 180°, a half turn |
    | Reflex | Between 180° and 360° |

    ```figure
    angle 130
    ```

    This angle is more than 90° and less than 180°, so it is **obtuse**.

- id: add_angles
  name: Add and subtract angles
  stage: 4
  part_of: geometry
  standard: 4.MD.C.7
  usually_requires: [kinds_of_angle, subtract_whole]
  claims: {yes: 'Can add angles that lie side by side, and find a missing part of an angle.'}
  lesson: |
    Angles that lie side by side add up to the whole angle. To find a missing part, subtract.

    **Example.** These two angles make a right angle.

    ```figure
    angles 35, 55 as ?
    ```

    A right angle is 90°. The missing part is $90 - 35 = 55$, so it is 55°.

- id: angle_pairs
  name: Find angles where lines meet
  stage: 7
  part_of: geometry
  standard: 7.G.B.5
  usually_requires: [add_angles, two_step_equations]
  claims: {yes: 'Can use angles on a straight line, around a point and where lines cross.'}
  lesson: |
    - Angles on a straight line add up to 180°.
    - Angles around a point add up to 360°.
    - Where two straight lines cross, opposite angles are equal. They are called **vertically opposite**.

    ```figure
    crossing lines at 50
    top right
    top left as a
    bottom left as b
    ```

    $a$ and 50° make a straight line, so $a$ is $180 - 50 = 130$ degrees.

    $b$ is opposite 50°, so $b$ is 50° too.

- id: triangle_angles
  name: Find angles in triangles
  stage: 8
  part_of: geometry
  standard: 8.G.A.5
  usually_requires: [angle_pairs]
  claims: {yes: Can find missing angles inside and outside a triangle.}
  lesson: |
    The angles in a triangle add up to 180°.

    ```figure
    triangle
    angles 50, x, 70
    exterior angle y
    ```

    $x$ is $180 - 50 - 70 = 60$ degrees.

    $y$ is an **exterior angle**. It makes a straight line with $x$, so it is 120°. That is the same as $50 + 70$.

    An **isosceles** triangle has two equal sides. The angles opposite them are equal too.

- id: parallel_line_angles
  name: Find angles on parallel lines
  stage: 8
  part_of: geometry
  standard: 8.G.A.5
  usually_requires: [angle_pairs]
  claims: {yes: 'Can use corresponding, alternate and co-interior angles.'}
  lesson: |
    Arrows mark **parallel** lines. A line that crosses them makes the same angles at both crossings.

    ```figure
    parallel lines at 65
    lower top right
    upper top right as a
    upper bottom left as b
    upper bottom right as c
    ```

    $a$ is in the same place as 65°, at the other crossing. **Corresponding** angles are equal, so $a$ is 65°.

    $b$ and 65° make a Z shape. **Alternate** angles are equal, so $b$ is 65°.

    $c$ and 65° make a C shape. **Co-interior** angles add up to 180°, so $c$ is 115°.

task_models:
- id: kinds_of_angle_name
  name: Name an angle
  template:
    count: 10
    variables:
    - >-
      kind, low, high, why from
      Acute, 20, 75, less than 90° |
      Obtuse, 105, 165, more than 90° and less than 180° |
      Reflex, 200, 320, more than 180°
    - a in low..high step 5
    task:
      observables:
      - parents: kinds_of_angle
        difficulty: easy
        question:
          type: choice
          prompt: |
            What kind of angle is this?

            ```figure
            angle [[a]]
            ```
          options: [Acute, Right, Obtuse, Reflex]
          shuffle: no
          key: '[[kind]]'
          hint: Compare it with a square corner, 90°, and with a straight line, 180°.
          solution: '[[a]]° is [[why]], so the answer is **[[kind]]**.'
    misconceptions:
    - name: mixes up acute and obtuse
      answer: '[[if(a < 90, "Obtuse", "Acute")]]'
      when: a < 180
      feedback: An acute angle is less than 90°. An obtuse angle is between 90° and 180°.
    - name: mixes up obtuse and reflex
      answer: '[[if(a < 180, "Reflex", "Obtuse")]]'
      when: a > 90
      feedback: An obtuse angle is between 90° and 180°. A reflex angle is more than 180°.

- id: kinds_of_angle_pick
  name: Pick the angle of one kind
  template:
    count: 10
    variables:
    - acute in 15..85 step 5
    - obtuse in 95..175 step 5
    - reflex in 190..340 step 10
    - order in 5 different draws of acute, 90, obtuse, 180, reflex
    - >-
      kind, size, why from
      acute, 1, less than 90° |
      obtuse, 2, between 90° and 180° |
      obtuse, 2, between 90° and 180° |
      reflex, 3, more than 180°
    - answer = item(list(acute, obtuse, reflex), size)
    task:
      observables:
      - parents: kinds_of_angle
        difficulty: medium
        question:
          type: number
          prompt: |
            Which of these angles is [[kind]]? Write its size.

            [[join(order, "°, ")]]°
          key: '[[answer]]°'
          form: whole_number
          hint: Find the right angle and the straight angle first. Compare the others with them.
          solution: |
            [[kind : capital]] angles are [[why]]. Here that is [[answer]]°.

            ```figure
            angle [[answer]]
            ```
    misconceptions:
    - name: mixes up acute and obtuse
      answer: '[[if(size = 1, obtuse, acute)]]'
      when: size < 3
      feedback: An acute angle is less than 90°. An obtuse angle is between 90° and 180°.
    - name: mixes up obtuse and reflex
      answer: '[[if(size = 2, reflex, obtuse)]]'
      when: size > 1
      feedback: An obtuse angle is between 90° and 180°. A reflex angle is more than 180°.
    - name: counts a right or straight angle as another kind
      answer: '[[if(size = 1, 90, 180)]]'
      feedback: Exactly 90° is a right angle, and exactly 180° is a straight angle. They have their own names.

- id: kinds_of_angle_clock
  name: Name the angle that a clock's hand turns
  template:
    count: 10
    variables:
    - start, steps from 5, 2 | 8, 2 | 2, 3 | 7, 3 | 1, 4 | 6, 5 | 4, 4 | 5, 6 | 3, 7 | 1, 8
    - size = 1 + (steps >= 3) + (steps > 3) + (steps >= 6) + (steps > 6)
    - kind = item(list("Acute", "Right", "Obtuse", "Straight", "Reflex"), size)
    - why = item(list("less than 90°", "a square corner", "between 90° and 180°", "a half turn", "more than 180°"), size)
    task:
      observables:
      - parents: kinds_of_angle
        difficulty: hard
        question:
          type: choice
          prompt: |
            The minute hand of a clock moves forward from the [[start]] to the [[start + steps]].

            What kind of angle does it turn through?
          options: [Acute, Right, Obtuse, Straight, Reflex]
          shuffle: no
          key: '[[kind]]'
          hint: A full turn is 12 steps. How many steps does this hand move? Sketch a clock to see the turn.
          solution: |
            It moves [[steps]] steps. Three steps make 90°, so each is 30°.

            ```figure
            angle [[30*steps]]
            ```

            [[30*steps]]° is [[why]], so the answer is **[[kind]]**.
    misconceptions:
    - name: mixes up acute and obtuse
      answer: '[[if(steps < 3, "Obtuse", "Acute")]]'
      when: steps < 6 and steps != 3
      feedback: An acute angle is less than a quarter turn. An obtuse angle is between a quarter turn and a half turn.
    - name: mixes up obtuse and reflex
      answer: '[[if(steps < 6, "Reflex", "Obtuse")]]'
      when: steps > 3 and steps != 6
      feedback: An obtuse angle is less than a half turn, which is six steps. A reflex angle is more.
    - name: mixes up right and straight angles
      answer: '[[if(steps = 3, "Straight", "Right")]]'
      when: steps = 3 or steps = 6
      feedback: A right angle is a quarter turn, or three steps. A straight angle is a half turn, or six steps.

- id: add_angles_whole
  name: Add two angles
  template:
    count: 10
    variables:
    - a in 25..78
    - b in 25..78
    conditions: ['a != b']
    task:
      observables:
      - parents: add_angles
        difficulty: easy
        question:
          type: number
          prompt: |
            What size is the whole angle that these two angles make?

            ```figure
            angles [[a]], [[b]]
            ```
          key: '[[a + b]]°'
          form: whole_number
          hint: The whole angle is the first turn and then the second turn.
          solution: |
            Add the two parts: $[[a]] + [[b]] = [[a + b]]$.

            The whole angle is [[a + b]]°.
    misconceptions:
    - name: subtracts instead of adding
      answer: '[[abs(a - b)]]'
      feedback: The whole angle is bigger than each part. Add the parts.
    - name: forgets to carry
      answer: '[[a + b - 10]]'
      when: a % 10 + b % 10 >= 10
      feedback: The ones add up to ten or more. Carry a ten.

- id: add_angles_part
  name: Find the missing part of an angle
  template:
    count: 10
    variables:
    - whole in 90, 90, 90, 110, 120, 130, 140, 150
    - a in 22..whole - 25
    - total = if(whole = 90, "a right angle", join(list(whole, ""), "°"))
    conditions: ['a % 10 != 0', '2*a != whole']
    task:
      observables:
      - parents: add_angles
        difficulty: medium
        question:
          type: number
          prompt: |
            Together, these two angles make [[total]]. Find the missing angle.

            ```figure
            angles [[a]], [[whole - a]] as ?
            ```
          key: '[[whole - a]]°'
          form: whole_number
          hint: How many degrees is the whole angle? Take away the part that you know.
          solution: |
            The whole angle is [[whole]]°.

            $[[whole]] - [[a]] = [[whole - a]]$, so the missing angle is [[whole - a]]°.
    misconceptions:
    - name: adds instead of subtracting
      answer: '[[whole + a]]'
      feedback: A part is smaller than the whole angle. Subtract.
    - name: takes the smaller digit from the larger
      answer: '[[whole - a + 2*(a % 10)]]'
      feedback: Check the ones. To take away [[a % 10]] ones, first exchange a ten.
    - name: takes a right angle to be 100°
      answer: '[[100 - a]]'
      when: whole = 90
      feedback: A right angle is 90°, not 100°.

- id: add_angles_equal
  name: Find two equal parts of an angle
  template:
    count: 10
    variables:
    - x in 25..55 step 5
    - a in 30..70 step 10
    - whole = a + 2*x
    conditions: ['a != x', 'whole < 180']
    task:
      observables:
      - parents: add_angles
        difficulty: hard
        question:
          type: number
          prompt: |
            These three angles make [[whole]]° in all. The two missing angles are equal. Find the size of one of them.

            ```figure
            angles [[x]] as ?, [[a]], [[x]] as ?
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Take away the angle that you know. What is left is shared by two angles.
          solution: |
            $[[whole]] - [[a]] = [[2*x]]$ is left for the two equal angles.

            $[[2*x]] \div 2 = [[x]]$, so each is [[x]]°.
    misconceptions:
    - name: forgets to share between equal angles
      answer: '[[2*x]]'
      feedback: That is both missing angles together. Halve it.
    - name: halves before subtracting
      answer: '[[whole/2 - a]]'
      when: whole/2 > a
      feedback: Take away [[a]]° first. Then halve what is left.

- id: angle_pairs_line
  name: Two angles on a straight line
  template:
    count: 10
    variables:
    - a in 28..152
    conditions: ['abs(a - 90) > 12']
    task:
      observables:
      - parents: angle_pairs
        difficulty: easy
        question:
          type: number
          prompt: |
            These angles are on a straight line. Find angle $x$.

            ```figure
            angles on a line [[a]], x
            ```
          key: '[[180 - a]]°'
          form: whole_number
          hint: A straight line is half of a full turn.
          solution: |
            Angles on a straight line add up to 180°.

            $180 - [[a]] = [[180 - a]]$, so $x$ is [[180 - a]]°.
    misconceptions:
    - name: uses 360° for a straight line
      answer: '[[360 - a]]'
      feedback: 360° is a full turn. A straight line is half of that.
    - name: uses 90° for a straight line
      answer: '[[90 - a]]'
      when: a < 90
      feedback: 90° is a right angle. A straight line is two right angles.

- id: angle_pairs_point
  name: Angles around a point
  template:
    count: 10
    variables:
    - a in 55..150 step 5
    - b in 50..130 step 5
    - x = 270 - a - b
    conditions: ['a != 90', 'b != 90', 'x != 90', 'x > 35']
    task:
      observables:
      - parents: angle_pairs
        difficulty: medium
        question:
          type: number
          prompt: |
            Find angle $x$.

            ```figure
            angles at a point 90, [[a]], [[b]], x
            ```
          key: '[[x]]°'
          form: whole_number
          hint: The four angles make a full turn. What does the small square mean?
          solution: |
            Angles around a point add up to 360°. The square marks 90°.

            $90 + [[a]] + [[b]] = [[360 - x]]$

            $360 - [[360 - x]] = [[x]]$, so $x$ is [[x]]°.
    misconceptions:
    - name: leaves out the right angle
      answer: '[[x + 90]]'
      feedback: The small square is an angle of 90°. Take that away too.
    - name: stops after adding the known angles
      answer: '[[360 - x]]'
      feedback: That is the total of the other angles. Take it from 360°.
    - name: takes opposite angles as equal without straight lines
      answer: '[[a]]'
      when: a != x
      feedback: Opposite angles are equal only where two straight lines cross. Use the total around a point.

- id: angle_pairs_crossing
  name: Angles where two lines cross
  template:
    count: 10
    variables:
    - slope in 32..148
    - >-
      given, asked, opposite from
      top right, bottom left, 1 |
      top left, bottom right, 1 |
      bottom left, top right, 1 |
      top right, bottom right, 0 |
      top left, bottom left, 0 |
      bottom left, bottom right, 0
    - a = if(given = "top left", 180 - slope, slope)
    - x = if(opposite, a, 180 - a)
    - rule = if(opposite, "are vertically opposite, so they are equal", "make a straight line, so they add up to 180°")
    - working = if(opposite, "", join(list("180° − ", a, "° = "), ""))
    conditions: ['abs(slope - 90) > 12']
    task:
      observables:
      - parents: angle_pairs
        difficulty: medium
        question:
          type: number
          prompt: |
            Two straight lines cross. Find angle $x$.

            ```figure
            crossing lines at [[slope]]
            [[given]]
            [[asked]] as x
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Are the two angles opposite each other, or side by side?
          solution: |
            The two angles [[rule]].

            So $x$ is [[working]][[x]]°.
    misconceptions:
    - name: takes vertically opposite angles from 180°
      answer: '[[180 - a]]'
      when: opposite
      feedback: These angles are opposite each other, not side by side. Opposite angles are equal.
    - name: takes angles side by side as equal
      answer: '[[a]]'
      when: not opposite
      feedback: These angles are side by side on a straight line. They add up to 180°.
    - name: uses 360° for a straight line
      answer: '[[360 - a]]'
      when: not opposite
      feedback: All four angles make 360°. Two that are side by side make 180°.

- id: angle_pairs_equation
  name: Make an equation from angles on a line
  template:
    count: 10
    variables:
    - k in 2..4
    - x in 22..45
    - a = 180 - (k + 1)*x
    conditions: ['a >= 30', 'a != 90']
    task:
      observables:
      - parents: angle_pairs
        difficulty: hard
        question:
          type: number
          prompt: |
            These angles are on a straight line. Find $x$.

            ```figure
            angles on a line [[k*x]] as [[k]]x, [[a]], [[x]] as x
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Write an equation. What do the three angles add up to?
          solution: |
            Angles on a straight line add up to 180°.

            $[[k]]x + [[a]] + x = 180$

            $[[k + 1]]x = [[180 - a]]$

            So $x$ is [[x]]°.
    misconceptions:
    - name: stops before the last step
      answer: '[[180 - a]]'
      feedback: That is $[[k]]x$ and $x$ together. Divide to find one $x$.
    - name: counts a lone letter as none
      answer: '[[(180 - a)/k : number]]'
      feedback: $[[k]]x + x$ is $[[k + 1]]x$. Divide by [[k + 1]].
    - name: uses 360° for a straight line
      answer: '[[(360 - a)/(k + 1)]]'
      feedback: 360° is a full turn. A straight line is half of that.

- id: triangle_angles_third
  name: Find the third angle
  template:
    count: 10
    variables:
    - a in 38..85
    - b in 35..75
    - x = 180 - a - b
    conditions: ['x > 35', 'abs(x - 90) > 3']
    task:
      observables:
      - parents: triangle_angles
        difficulty: easy
        question:
          type: number
          prompt: |
            Find angle $x$.

            ```figure
            triangle
            angles [[a]], [[b]], x
            ```
          key: '[[x]]°'
          form: whole_number
          hint: What do the three angles of a triangle add up to?
          solution: |
            The angles in a triangle add up to 180°.

            $[[a]] + [[b]] = [[a + b]]$

            $180 - [[a + b]] = [[x]]$, so $x$ is [[x]]°.
    misconceptions:
    - name: uses 360° for a triangle
      answer: '[[360 - a - b]]'
      feedback: The angles in a triangle add up to 180°, not 360°.
    - name: stops after adding the known angles
      answer: '[[a + b]]'
      feedback: That is the total of the other two angles. Take it from 180°.

- id: triangle_angles_exterior
  name: Find an exterior angle
  template:
    count: 10
    variables:
    - a in 42..78
    - b in 45..80
    conditions: ['a != b']
    task:
      observables:
      - parents: triangle_angles
        difficulty: medium
        question:
          type: number
          prompt: |
            One side of this triangle is made longer. Find angle $x$.

            ```figure
            triangle
            angles [[a]], hidden, [[b]]
            exterior angle x
            ```
          key: '[[a + b]]°'
          form: whole_number
          hint: First find the third angle inside the triangle. It makes a straight line with $x$.
          solution: |
            The third angle inside is $180 - [[a]] - [[b]] = [[180 - a - b]]$ degrees.

            It makes a straight line with $x$.

            $180 - [[180 - a - b]] = [[a + b]]$, so $x$ is [[a + b]]°.
    misconceptions:
    - name: gives the interior angle for the exterior angle
      answer: '[[180 - a - b]]'
      feedback: That is the third angle inside. $x$ is outside, next to it on a straight line.
    - name: uses 360° for a straight line
      answer: '[[180 + a + b]]'
      feedback: $x$ and the angle next to it make a straight line. That is 180°, not 360°.

- id: triangle_angles_top
  name: The third angle of an isosceles triangle
  template:
    count: 10
    variables:
    - a in 36..72
    - x = 180 - 2*a
    conditions: ['abs(a - 60) > 4', 'abs(a - 45) > 2']
    task:
      observables:
      - parents: triangle_angles
        difficulty: medium
        question:
          type: number
          prompt: |
            The two sides with a dash are equal. Find angle $x$.

            ```figure
            triangle
            angles [[a]], [[a]] hidden, x
            equal sides
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Two sides are equal, so two angles are equal. Which two?
          solution: |
            The angles opposite the equal sides are equal. So both bottom angles are [[a]]°.

            $180 - [[a]] - [[a]] = [[x]]$, so $x$ is [[x]]°.
    misconceptions:
    - &takes_wrong_two
      name: takes the wrong two angles as equal
      answer: '[[a]]'
      feedback: The equal angles are the two at the bottom, opposite the equal sides.
    - name: takes away only one of the equal angles
      answer: '[[180 - a]]'
      feedback: Both bottom angles are [[a]]°. Take both from 180°.

- id: triangle_angles_base
  name: The equal angles of an isosceles triangle
  template:
    count: 10
    variables:
    - x in 36..70
    - a = 180 - 2*x
    conditions: ['abs(x - 60) > 4', 'abs(x - 45) > 2']
    task:
      observables:
      - parents: triangle_angles
        difficulty: hard
        question:
          type: number
          prompt: |
            The two sides with a dash are equal. Find angle $x$.

            ```figure
            triangle
            angles x, hidden, [[a]]
            equal sides
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Take the top angle away from the total. What do you know about the other two?
          solution: |
            The angles opposite the equal sides are equal. They share $180 - [[a]] = [[2*x]]$ degrees.

            $[[2*x]] \div 2 = [[x]]$, so $x$ is [[x]]°.
    misconceptions:
    - *takes_wrong_two
    - name: forgets to share between equal angles
      answer: '[[2*x]]'
      feedback: That is both bottom angles together. Halve it.

- id: parallel_line_angles_corresponding
  name: Corresponding angles
  template:
    count: 10
    variables:
    - slope in 45..135
    - given, asked, level from upper, lower, top | lower, upper, bottom
    - side from left | right
    - left = if(level = "top", 180 - slope, slope)
    - x = if(side = "left", left, 180 - left)
    conditions: ['abs(slope - 90) > 12']
    task:
      observables:
      - parents: parallel_line_angles
        difficulty: easy
        question:
          type: number
          prompt: |
            The lines with arrows are parallel. Find angle $x$.

            ```figure
            parallel lines at [[slope]]
            [[given]] [[level]] left
            [[given]] [[level]] right
            [[asked]] [[level]] [[side]] as x
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Which angle is in the same place as $x$, at the other crossing?
          solution: |
            $x$ and [[x]]° are both at the [[level]] [[side]] of a crossing.

            They are corresponding angles, so $x$ is [[x]]° too.
    misconceptions:
    - name: matches the wrong angle on parallel lines
      answer: '[[180 - x]]'
      feedback: That angle is on the other side of the sloping line. Look at the [[level]] [[side]] of both crossings.

- id: parallel_line_angles_between
  name: Alternate and co-interior angles
  template:
    count: 10
    variables:
    - slope in 48..132
    - given, asked, alternate from left, right, 1 | right, left, 1 | left, left, 0 | right, right, 0
    - a = if(given = "left", slope, 180 - slope)
    - x = if(alternate, a, 180 - a)
    - rule = if(alternate, "a Z shape. They are alternate angles, so they are equal", "a C shape. They are co-interior angles, so they add up to 180°")
    - working = if(alternate, "", join(list("180° − ", a, "° = "), ""))
    conditions: ['abs(slope - 90) > 12']
    task:
      observables:
      - parents: parallel_line_angles
        difficulty: medium
        question:
          type: number
          prompt: |
            The lines with arrows are parallel. Find angle $x$.

            ```figure
            parallel lines at [[slope]]
            upper bottom [[given]]
            lower top [[asked]] as x
            ```
          key: '[[x]]°'
          form: whole_number
          hint: Are the two angles on the same side of the sloping line, or on opposite sides?
          solution: |
            The two angles make [[rule]].

            So $x$ is [[working]][[x]]°.
    misconceptions:
    - name: takes alternate angles from 180°
      answer: '[[180 - a]]'
      when: alternate
      feedback: These angles are on opposite sides of the sloping line. Alternate angles are equal.
    - name: takes co-interior angles as equal
      answer: '[[a]]'
      when: not alternate
      feedback: One angle is acute and the other is obtuse. Co-interior angles add up to 180°.

- id: parallel_line_angles_equation
  name: Make an equation from parallel lines
  template:
    count: 10
    variables:
    - k in 2, 4, 5
    - c in 10..30 step 5
    - size in 105..130 step 5
    - x = (size - c)/k
    - a = 180 - size
    - place from top left | bottom right
    conditions: ['x % 1 = 0']
    task:
      observables:
      - parents: parallel_line_angles
        difficulty: hard
        question:
          type: number
          prompt: |
            The lines with arrows are parallel. Find $x$.

            ```figure
            parallel lines at [[a]]
            lower top right
            upper [[place]] as [[k]]x + [[c]]°
            ```
          key: '[[x]]°'
          form: whole_number
          hint: First find the size of the angle marked with $x$. Is it acute or obtuse? Then write an equation.
          solution: |
            The upper crossing has the same angles as the lower one: [[a]]° and $180 - [[a]] = [[size]]$ degrees. The angle with $x$ is the obtuse one.

            $[[k]]x + [[c]] = [[size]]$

            $[[k]]x = [[size - c]]$

            So $x$ is [[x]]°.
    misconceptions:
    - name: matches the wrong angle on parallel lines
      answer: '[[(a - c)/k : decimal]]'
      feedback: The two marked angles are not equal. One is acute and one is obtuse, and they add up to 180°.
    - name: gives the angle, not x
      answer: '[[size]]'
      feedback: That is the whole angle, $[[k]]x + [[c]]$. Now solve to find $x$.
    - name: repeats the operation instead of undoing it
      answer: '[[(size + c)/k : decimal]]'
      feedback: To undo adding [[c]], subtract [[c]].
