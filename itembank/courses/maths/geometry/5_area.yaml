# Area and circles: triangles, other polygons, and the circumference and area of a circle.
proficiencies:
- id: triangle_area
  name: Find the area of a triangle
  stage: 6
  part_of: geometry
  standard: 6.G.A.1
  usually_requires: [rectangle_area]
  claims: {yes: Can use a triangle's base and height to find its area.}
  lesson: |
    A triangle is half of a rectangle with the same base and height.

    **Area = base × height ÷ 2**

    The height is at right angles to the base. It is not the sloping side.

    ```figure
    triangle
    base 9 cm
    height 4 cm
    side 5 cm
    ```

    The area is $9 \times 4 \div 2 = 18$ cm².

- id: polygon_area
  name: Find the area of other shapes
  stage: 6
  part_of: geometry
  standard: 6.G.A.1
  usually_requires: [triangle_area]
  claims: {yes: 'Can find the area of a parallelogram, a trapezium and a shape made of simpler ones.'}
  lesson: |
    Cut a triangle off one end of a **parallelogram**, and move it to the other. You get a rectangle. So its area is base × height.

    For a **trapezium**, add the two parallel sides, halve, and multiply by the height.

    ```figure
    trapezium
    base 7 cm
    top 3 cm
    height 4 cm
    ```

    $(7 + 3) \div 2 \times 4 = 20$ cm²

    Cut other shapes into rectangles and triangles, and add the areas.

- id: circumference
  name: Find the distance around a circle
  stage: 7
  part_of: geometry
  standard: 7.G.B.4
  usually_requires: [perimeter, multiply_decimals]
  claims: {yes: Can find a circle's circumference from its radius or its diameter.}
  lesson: |
    The distance around a circle is its **circumference**. It is $\pi$ (pi) times the diameter. $\pi$ is about 3.14.

    The **diameter** goes all the way across. The **radius** is half of it.

    ```figure
    circle
    radius 5 cm
    ```

    The diameter is 10 cm. The circumference is $10\pi$ cm. That is the answer "in terms of $\pi$".

    With 3.14 for $\pi$, it is $3.14 \times 10 = 31.4$ cm.

- id: circle_area
  name: Find the area of a circle
  stage: 7
  part_of: geometry
  standard: 7.G.B.4
  usually_requires: [circumference, powers]
  claims: {yes: 'Can find the area of a circle, and of a half or a quarter of one.'}
  lesson: |
    The area of a circle is $\pi r^2$, where $r$ is the **radius**. Square the radius first, then multiply by $\pi$.

    ```figure
    circle
    diameter 6 cm
    ```

    The diameter is 6 cm, so the radius is 3 cm.

    The area is $\pi \times 3^2 = 9\pi$ cm². That is the answer "in terms of $\pi$".

    With 3.14 for $\pi$, it is $3.14 \times 9 = 28.26$ cm².

task_models:
- id: triangle_area_right
  name: Area of a right-angled triangle
  template:
    count: 10
    variables:
    - b in 4..12 step 2
    - h in max(3, b/2)..9
    - unit from cm | m
    task:
      observables:
      - parents: triangle_area
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the area of this triangle.

            ```figure
            right triangle
            base [[b]] [[unit]]
            height [[h]] [[unit]]
            ```
          key: '[[b*h/2]] [[unit]]²'
          form: whole_number
          hint: Two of these triangles would make a rectangle.
          solution: |
            The rectangle around it is $[[b]] \times [[h]] = [[b*h]]$ [[unit]]².

            The triangle is half of that: $[[b*h]] \div 2 = [[b*h/2]]$ [[unit]]².
    misconceptions:
    - &forgets_halve
      name: forgets to halve
      answer: '[[b*h]]'
      feedback: That is the whole rectangle. The triangle is half of it.
    - name: adds the lengths
      answer: '[[b + h]]'
      feedback: Area counts squares. Multiply the base by the height, then halve.

- id: triangle_area_sloping
  name: Choose the height of a triangle
  template:
    count: 10
    variables:
    - lean, h, side from 3, 4, 5 | 6, 8, 10 | 8, 6, 10 | 5, 12, 13 | 4, 3, 5
    - b in lean + h/2 + 2..min(lean + h + 3, 15)
    conditions: ['b != side', 'b*h % 2 = 0']
    task:
      observables:
      - parents: triangle_area
        difficulty: medium
        question:
          type: number
          prompt: |
            Find the area of this triangle.

            ```figure
            triangle
            base [[b]] cm
            height [[h]] cm
            side [[side]] cm
            ```
          key: '[[b*h/2]] cm²'
          form: whole_number
          hint: You need only two of the lengths. They meet at a right angle.
          solution: |
            The height is [[h]] cm, as it is at right angles to the base.

            $[[b]] \times [[h]] \div 2 = [[b*h/2]]$ cm²
    misconceptions:
    - *forgets_halve
    - name: takes the sloping side for the height
      answer: '[[b*side/2 : decimal]]'
      feedback: The height is at right angles to the base. Use the dashed line.

- id: triangle_area_backwards
  name: Find the height from the area
  template:
    count: 10
    variables:
    - unit from cm | m
    - b in 6..14 step 2
    - h in b/2 + 1..min(b + 1, 12)
    - area = b*h/2
    conditions: ['h != b']
    task:
      observables:
      - parents: triangle_area
        difficulty: hard
        question:
          type: number
          prompt: |
            This triangle has an area of [[area]] [[unit]]². Find its height, $h$.

            ```figure
            triangle
            base [[b]] [[unit]]
            height [[h]] [[unit]] as h
            ```
          key: '[[h]] [[unit]]'
          form: whole_number
          hint: What is the area of a rectangle with the same base and height?
          solution: |
            Base times height is twice the area: $2 \times [[area]] = [[2*area]]$.

            $h = [[2*area]] \div [[b]] = [[h]]$ [[unit]]
    misconceptions:
    - name: forgets to halve
      answer: '[[h/2 : decimal]]'
      feedback: That would be right for a rectangle. A triangle is only half, so double its area first.
    - name: halves the area instead of doubling it
      answer: '[[h/4 : decimal]]'
      feedback: The area has been halved already. To go back, double it.

- id: polygon_area_parallelogram
  name: Area of a parallelogram
  template:
    count: 10
    variables:
    - h, side from 4, 5 | 5, 6 | 6, 7 | 7, 8 | 8, 10
    - b in side + 1..12
    - unit from cm | m
    task:
      observables:
      - parents: polygon_area
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the area of this parallelogram.

            ```figure
            parallelogram
            base [[b]] [[unit]]
            height [[h]] [[unit]]
            side [[side]] [[unit]]
            ```
          key: '[[b*h]] [[unit]]²'
          form: whole_number
          hint: Cut along the dashed line, and move the triangle to the other end. What shape do you get?
          solution: |
            It has the same area as a rectangle with the same base and height.

            $[[b]] \times [[h]] = [[b*h]]$ [[unit]]²
    misconceptions:
    - name: takes the sloping side for the height
      answer: '[[b*side]]'
      feedback: The height is at right angles to the base. Use the dashed line.
    - name: halves when there is no need
      answer: '[[b*h/2 : decimal]]'
      feedback: Halving is for a triangle. A parallelogram is the whole of base times height.
    - name: finds the perimeter for the area
      answer: '[[2*(b + side)]]'
      feedback: That is the perimeter, the distance around. The area is the space inside.

- id: polygon_area_trapezium
  name: Area of a trapezium
  template:
    count: 10
    variables:
    - top in 4..9
    - b in top + 2..top + 6 step 2
    - h in 4..8
    - unit from cm | m
    conditions: ['h != top', 'h != b']
    task:
      observables:
      - parents: polygon_area
        difficulty: medium
        question:
          type: number
          prompt: |
            Find the area of this trapezium.

            ```figure
            trapezium
            base [[b]] [[unit]]
            top [[top]] [[unit]]
            height [[h]] [[unit]]
            ```
          key: '[[(b + top)*h/2]] [[unit]]²'
          form: whole_number
          hint: Use both parallel sides. What length is halfway between them?
          solution: |
            Add the parallel sides and halve: $([[b]] + [[top]]) \div 2 = [[(b + top)/2]]$.

            Multiply by the height: $[[(b + top)/2]] \times [[h]] = [[(b + top)*h/2]]$ [[unit]]².
    misconceptions:
    - name: forgets to halve
      answer: '[[(b + top)*h]]'
      feedback: That is the area of two of these trapeziums. Halve it.
    - name: uses only one parallel side of a trapezium
      answer: '[[b*h]]'
      feedback: The top is shorter than the bottom. Use the length halfway between them.
    - name: multiplies all the lengths
      answer: '[[b*top*h]]'
      feedback: Add the two parallel sides, do not multiply them. Then halve, and multiply by the height.

- id: polygon_area_house
  name: Area of a rectangle with a triangle on top
  template:
    count: 10
    variables:
    - w in 6..12 step 2
    - h in 3..7
    - roof in 2..5
    conditions: ['roof != h']
    task:
      observables:
      - parents: polygon_area
        difficulty: hard
        question:
          type: number
          prompt: |
            The end wall of a barn is a rectangle with a triangle on top. The highest point is [[h + roof]] m above the ground. Find the area of the wall.

            ```figure
            polygon
            corners (0, 0) ([[w]], 0) ([[w]], [[h]]) ([[w/2]], [[h + roof]]) (0, [[h]])
            sides [[w]] m, [[h]] m
            angles 90, 90
            ```
          key: '[[w*h + w*roof/2]] m²'
          form: whole_number
          hint: Find the area of each part. How high is the triangle on its own?
          solution: |
            The rectangle is $[[w]] \times [[h]] = [[w*h]]$ m².

            The triangle is $[[h + roof]] - [[h]] = [[roof]]$ m high. Its area is $[[w]] \times [[roof]] \div 2 = [[w*roof/2]]$ m².

            $[[w*h]] + [[w*roof/2]] = [[w*h + w*roof/2]]$ m²
    misconceptions:
    - name: forgets to halve
      answer: '[[w*(h + roof)]]'
      feedback: The top part is a triangle. Halve its base times its height.
    - name: uses the whole height for one part
      answer: '[[w*h + w*(h + roof)/2]]'
      feedback: '[[h + roof]] m is the height of the whole wall. The triangle starts [[h]] m up.'
    - name: stops before the last step
      answer: '[[w*h]]'
      feedback: That is only the rectangle. Add the triangle on top.

- id: circumference_diameter
  name: Circumference from the diameter
  template:
    count: 10
    variables:
    - d in 3, 5, 6, 7, 8, 9, 11, 12, 20, 30, 40, 50
    - unit from cm | m
    task:
      observables:
      - parents: circumference
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the circumference of this circle. Use 3.14 for $\pi$, and do not round.

            ```figure
            circle
            diameter [[d]] [[unit]]
            ```
          key: '[[3.14*d : decimal]] [[unit]]'
          form: decimal
          hint: The distance around is a little more than 3 times the distance across.
          solution: |
            The circumference is $\pi$ times the diameter.

            $3.14 \times [[d]] = [[3.14*d : decimal]]$ [[unit]]
    misconceptions:
    - name: mixes up radius and diameter
      answer: '[[6.28*d : decimal]]'
      feedback: '[[d]] [[unit]] goes all the way across, so it is the diameter already. Do not double it.'
    - name: finds the area for the circumference
      answer: '[[3.14*d*d/4 : decimal]]'
      feedback: That is the area inside. The circumference is $\pi$ times the diameter.
    - name: multiplies pi by the radius only
      answer: '[[1.57*d : decimal]]'
      feedback: That is only halfway around. Multiply $\pi$ by the whole diameter.

- id: circumference_radius
  name: Circumference from the radius, in terms of pi
  template:
    count: 10
    variables:
    - >-
      thing, unit, low, high from
      plate, cm, 8, 14 |
      pond, m, 3, 7 |
      clock face, cm, 11, 18 |
      wheel, cm, 20, 35 |
      coin, mm, 9, 13
    - r in low..high
    task:
      observables:
      - parents: circumference
        difficulty: medium
        question:
          type: expression
          prompt: |
            Find the distance around this [[thing]]. Give your answer in terms of $\pi$.

            ```figure
            circle
            radius [[r]] [[unit]]
            ```
          key: '[[2*r]]π [[unit]]'
          hint: Is the line a radius or a diameter? Leave $\pi$ in your answer.
          solution: |
            The diameter is $2 \times [[r]] = [[2*r]]$ [[unit]].

            The circumference is $\pi \times [[2*r]] = [[2*r]]\pi$ [[unit]].
    misconceptions:
    - name: mixes up radius and diameter
      answer: '[[r]]π'
      feedback: '[[r]] [[unit]] is the radius. Double it to get the diameter.'
    - name: finds the area for the circumference
      answer: '[[r*r]]π'
      feedback: That is the area inside. The circumference is $\pi$ times the diameter.
    - name: leaves out pi
      answer: '[[2*r]]'
      feedback: That is the diameter. Multiply it by $\pi$.

- id: circumference_half
  name: Perimeter of half a circle
  template:
    count: 10
    variables:
    - d in 6, 8, 10, 12, 14, 16, 18, 20, 30, 40, 60
    - r = d/2
    - thing = if(d < 15, "stage", if(d < 21, "lawn", "shelf"))
    - unit = if(d < 21, "m", "cm")
    task:
      observables:
      - parents: circumference
        difficulty: hard
        question:
          type: number
          prompt: |
            This [[thing]] is half of a circle. Find the distance all the way around its edge. Use 3.14 for $\pi$, and do not round.

            ```figure
            circle
            diameter [[d]] [[unit]]
            angle 180
            ```
          key: '[[3.14*r + d : decimal]] [[unit]]'
          form: decimal
          hint: The edge has a curved part and a straight part.
          solution: |
            A whole circle would be $3.14 \times [[d]] = [[3.14*d : decimal]]$ [[unit]] around.

            The curve is half of that, [[3.14*r : decimal]] [[unit]].

            Add the straight edge: $[[3.14*r : decimal]] + [[d]] = [[3.14*r + d : decimal]]$ [[unit]].
    misconceptions:
    - name: leaves out the straight edge
      answer: '[[3.14*r : decimal]]'
      feedback: That is only the curve. Add the straight edge.
    - name: uses the whole circle for a part of it
      answer: '[[3.14*d : decimal]]'
      feedback: That is a whole circle. Halve it, then add the straight edge.
    - name: forgets to halve
      answer: '[[4.14*d : decimal]]'
      feedback: The curve is only half of a circle. Halve it before you add the straight edge.

- id: circle_area_radius
  name: Area from the radius, in terms of pi
  template:
    count: 10
    variables:
    - r in 3..12
    - unit from cm | m
    task:
      observables:
      - parents: circle_area
        difficulty: easy
        question:
          type: expression
          prompt: |
            Find the area of this circle. Give your answer in terms of $\pi$.

            ```figure
            circle
            radius [[r]] [[unit]]
            ```
          key: '[[r*r]]π [[unit]]²'
          hint: The area of a circle is $\pi r^2$. Leave $\pi$ in your answer.
          solution: |
            The radius is [[r]] [[unit]], and $[[r]]^2 = [[r*r]]$.

            The area is $[[r*r]]\pi$ [[unit]]².
    misconceptions:
    - name: finds the circumference for the area
      answer: '[[2*r]]π'
      feedback: 'That is the distance around. For the area, square the radius: $[[r]] \times [[r]]$, not $[[r]] \times 2$.'
    - name: mixes up radius and diameter
      answer: '[[4*r*r]]π'
      feedback: Square the radius, not the diameter.
    - name: leaves out pi
      answer: '[[r*r]]'
      feedback: That is the radius squared. Multiply it by $\pi$.

- id: circle_area_diameter
  name: Area from the diameter
  template:
    count: 10
    variables:
    - >-
      thing, unit, r from
      pond, m, 3 |
      clock face, cm, 9 |
      stage, m, 4 |
      lawn, m, 5 |
      lawn, m, 7 |
      pool, m, 6 |
      plate, cm, 10 |
      pizza, cm, 20 |
      mirror, cm, 30 |
      lid, cm, 4
    task:
      observables:
      - parents: circle_area
        difficulty: medium
        question:
          type: number
          prompt: |
            A round [[thing]] is [[2*r]] [[unit]] across. Find its area. Use 3.14 for $\pi$, and do not round.

            ```figure
            circle
            diameter [[2*r]] [[unit]]
            ```
          key: '[[3.14*r*r : decimal]] [[unit]]²'
          form: decimal
          hint: Find the radius first.
          solution: |
            The radius is $[[2*r]] \div 2 = [[r]]$ [[unit]], and $[[r]]^2 = [[r*r]]$.

            $3.14 \times [[r*r]] = [[3.14*r*r : decimal]]$ [[unit]]²
    misconceptions:
    - name: mixes up radius and diameter
      answer: '[[12.56*r*r : decimal]]'
      feedback: '[[2*r]] [[unit]] is the diameter. Halve it before you square.'
    - name: finds the circumference for the area
      answer: '[[6.28*r : decimal]]'
      feedback: That is the distance around. The area is $\pi$ times the radius squared.

- id: circle_area_part
  name: Area of a half or a quarter of a circle
  template:
    count: 10
    variables:
    - part, n, line, angle, k from half, 2, diameter, 180, 2 | a quarter, 4, radius, 90, 1
    - r in 6, 8, 10, 12, 14, 20
    task:
      observables:
      - parents: circle_area
        difficulty: hard
        question:
          type: expression
          prompt: |
            This shape is [[part]] of a circle. Find its area. Give your answer in terms of $\pi$.

            ```figure
            circle
            [[line]] [[k*r]] cm
            angle [[angle]]
            ```
          key: '[[r*r/n]]π cm²'
          hint: What is the radius? Find the area of the whole circle first.
          solution: |
            The radius is [[r]] cm. The whole circle is $\pi \times [[r]]^2 = [[r*r]]\pi$ cm².

            $[[r*r]]\pi \div [[n]] = [[r*r/n]]\pi$ cm²
    misconceptions:
    - name: uses the whole circle for a part of it
      answer: '[[r*r]]π'
      feedback: That is the whole circle. This shape is only [[part]] of it.
    - name: mixes up radius and diameter
      answer: '[[if(k = 2, 2*r*r, r*r/16) : decimal]]π'
      when: k = 2 or r % 4 = 0
      feedback: The marked length is the [[line]]. The radius goes from the centre to the edge.
    - name: finds the circumference for the area
      answer: '[[2*r/n]]π'
      feedback: That is the length of the curve. For the area, square the radius.
