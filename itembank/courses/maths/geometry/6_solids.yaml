# Solids: the volume and surface area of cuboids and prisms, and the volume of round solids.
proficiencies:
- id: cuboid_volume
  name: Find the volume of a cuboid
  stage: 5
  part_of: geometry
  standard: 5.MD.C.5.b
  usually_requires: [rectangle_area]
  claims: {yes: 'Can find the volume of a cuboid from its cubes or its edges, and a missing edge from its volume.'}
  lesson: |
    **Volume** is how many cubes fill a solid. A cube with edges of 1 cm has a volume of 1 cm³.

    ```figure
    cuboid
    width 4
    height 2
    depth 3
    cubes
    ```

    Each cube here is 1 cm³. A layer has $4 \times 3 = 12$ cubes. There are 2 layers, so the volume is $12 \times 2 = 24$ cm³.

    For any cuboid, **volume = length × width × height**.

- id: surface_area
  name: Find a surface area
  stage: 6
  part_of: geometry
  standard: 6.G.A.4
  usually_requires: [triangle_area]
  claims: {yes: 'Can add the areas of the faces of a cube, a cuboid or a triangular prism.'}
  lesson: |
    The **surface area** of a solid is the area of all its faces. Think of unfolding it flat, into a **net**.

    ```figure
    cuboid
    width 5 cm
    height 2 cm
    depth 3 cm
    ```

    A cuboid has 6 faces, in matching pairs.

    - The front is $5 \times 2 = 10$ cm².
    - The top is $5 \times 3 = 15$ cm².
    - The side is $3 \times 2 = 6$ cm².

    The surface area is $2 \times (10 + 15 + 6) = 62$ cm².

- id: prism_volume
  name: Find the volume of a prism
  stage: 7
  part_of: geometry
  standard: 7.G.B.6
  usually_requires: [cuboid_volume, polygon_area]
  claims: {yes: Can find a prism's volume from the area of its end and its length.}
  lesson: |
    A **prism** is the same shape all the way through. That shape is its **cross-section**. You can see it at each end.

    **Volume = area of the end × length**

    ```figure
    triangular prism
    base 4 cm
    height 3 cm
    length 5 cm
    ```

    The end is a triangle. Its area is $4 \times 3 \div 2 = 6$ cm².

    The volume is $6 \times 5 = 30$ cm³.

- id: round_volumes
  name: Find the volume of round solids
  stage: 8
  part_of: geometry
  standard: 8.G.C.9
  usually_requires: [circle_area, prism_volume]
  claims: {yes: 'Can find the volume of a cylinder, a cone and a sphere.'}
  lesson: |
    Here $r$ is the radius and $h$ is the height.

    | Solid | Volume |
    |---|---|
    | Cylinder | $\pi r^2 h$ |
    | Cone | $\frac{1}{3} \pi r^2 h$ |
    | Sphere | $\frac{4}{3} \pi r^3$ |

    ```figure
    cylinder
    radius 3 cm
    height 5 cm
    ```

    This cylinder's volume is $\pi \times 3^2 \times 5 = 45\pi$ cm³.

    A cone with the same base and height holds a third as much, $15\pi$ cm³.

task_models:
- id: cuboid_volume_cubes
  name: Count the cubes in a cuboid
  template:
    count: 10
    variables:
    - w in 3..6
    - h in 2..4
    - d in 2..4
    task:
      observables:
      - parents: cuboid_volume
        difficulty: easy
        question:
          type: number
          prompt: |
            This solid cuboid is made of centimetre cubes. Find its volume.

            ```figure
            cuboid
            width [[w]]
            height [[h]]
            depth [[d]]
            cubes
            ```
          key: '[[w*h*d]] cm³'
          form: whole_number
          hint: How many cubes are in the top layer? How many layers are there?
          solution: |
            Each layer has $[[w]] \times [[d]] = [[w*d]]$ cubes. There are [[h]] layers.

            $[[w*d]] \times [[h]] = [[w*h*d]]$ cm³
    misconceptions:
    - name: counts the squares that can be seen
      answer: '[[w*h + w*d + h*d]]'
      feedback: You counted squares on the outside. Count whole cubes, even the hidden ones.
    - name: uses only two of the three lengths
      answer: '[[w*h]]'
      feedback: That is only the cubes at the front. There are more behind them.
    - name: counts only the cubes that can be seen
      answer: '[[w*h*d - (w - 1)*(h - 1)*(d - 1)]]'
      feedback: Some cubes are hidden. Count one whole layer, then multiply.

- id: cuboid_volume_edges
  name: Volume of a cuboid from its edges
  template:
    count: 10
    variables:
    - thing, unit, tallest from box, cm, 6 | block of wood, cm, 6 | room, m, 4
    - w in 6..12
    - h in 3..tallest
    - d in 4..min(w - 1, 8)
    conditions: ['h != d']
    task:
      observables:
      - parents: cuboid_volume
        difficulty: medium
        question:
          type: number
          prompt: |
            This [[thing]] is a cuboid. Find its volume.

            ```figure
            cuboid
            width [[w]] [[unit]]
            height [[h]] [[unit]]
            depth [[d]] [[unit]]
            ```
          key: '[[w*h*d]] [[unit]]³'
          form: whole_number
          hint: How many cubes would cover the bottom? How many layers would fit?
          solution: |
            Multiply the three lengths.

            $[[w]] \times [[d]] \times [[h]] = [[w*h*d]]$ [[unit]]³
    misconceptions:
    - name: adds the lengths
      answer: '[[w + h + d]]'
      feedback: Volume counts the cubes inside. Multiply the three lengths.
    - name: uses only two of the three lengths
      answer: '[[w*d]]'
      feedback: That is only the bottom layer. Multiply by the height too.

- id: cuboid_volume_backwards
  name: Find the height from the volume
  template:
    count: 10
    variables:
    - w in 4, 5, 6, 8, 10
    - d in 3..min(w - 1, 5)
    - h in 3..9
    - v = w*d*h
    conditions: ['h != w and h != d']
    task:
      observables:
      - parents: cuboid_volume
        difficulty: hard
        question:
          type: number
          prompt: |
            This box has a volume of [[v]] cm³. Find its height.

            ```figure
            cuboid
            width [[w]] cm
            height [[h]] cm as ?
            depth [[d]] cm
            ```
          key: '[[h]] cm'
          form: whole_number
          hint: How many centimetre cubes fit in the bottom layer? How many layers make [[v]]?
          solution: |
            One layer holds $[[w]] \times [[d]] = [[w*d]]$ cubes.

            $[[v]] \div [[w*d]] = [[h]]$ layers, so the height is [[h]] cm.
    misconceptions:
    - name: uses only two of the three lengths
      answer: '[[v/w]]'
      feedback: You divided by only one length. Divide by the other too.
    - name: subtracts instead of dividing
      answer: '[[v - w*d]]'
      feedback: Find how many layers of [[w*d]] cubes make [[v]]. Divide.

- id: surface_area_cube
  name: Surface area of a cube
  template:
    count: 10
    variables:
    - s in 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 20
    task:
      observables:
      - parents: surface_area
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the surface area of this cube.

            ```figure
            cube
            side [[s]] cm
            ```
          key: '[[6*s*s]] cm²'
          form: whole_number
          hint: Find the area of one face. How many faces does a cube have?
          solution: |
            One face is $[[s]] \times [[s]] = [[s*s]]$ cm². There are 6 faces.

            $6 \times [[s*s]] = [[6*s*s]]$ cm²
    misconceptions:
    - name: finds the volume for the surface area
      answer: '[[s^3]]'
      feedback: That is the volume, the space inside. Add the areas of the faces.
    - name: counts only the faces that can be seen
      answer: '[[3*s*s]]'
      when: s != 3
      feedback: Three more faces are hidden. A cube has 6.
    - name: finds the area of only one face
      answer: '[[s*s]]'
      feedback: That is one face. A cube has 6.

- id: surface_area_cuboid
  name: Surface area of a cuboid
  template:
    count: 10
    variables:
    - w in 5..10
    - h in 3..6
    - d in 3..6
    - half = w*h + w*d + h*d
    conditions: ['h != d', 'w > max(h, d)']
    task:
      observables:
      - parents: surface_area
        difficulty: medium
        question:
          type: number
          prompt: |
            This closed box is painted on every face. What area is painted?

            ```figure
            cuboid
            width [[w]] cm
            height [[h]] cm
            depth [[d]] cm
            ```
          key: '[[2*half]] cm²'
          form: whole_number
          hint: There are 6 faces, in 3 matching pairs.
          solution: |
            - The front is $[[w]] \times [[h]] = [[w*h]]$ cm².
            - The top is $[[w]] \times [[d]] = [[w*d]]$ cm².
            - The side is $[[d]] \times [[h]] = [[d*h]]$ cm².

            These add up to [[half]] cm². There are two of each.

            $2 \times [[half]] = [[2*half]]$ cm²
    misconceptions:
    - name: finds the volume for the surface area
      answer: '[[w*h*d]]'
      feedback: That is the volume, the space inside. Add the areas of the faces.
    - name: counts only the faces that can be seen
      answer: '[[half]]'
      feedback: That is three faces. Each has a matching face that is hidden.
    - name: takes all the faces to be the same
      answer: '[[6*w*h]]'
      feedback: Only the front and back are that size. Find the top and the side too.

- id: surface_area_prism
  name: Surface area of a triangular prism
  template:
    count: 10
    variables:
    - b, h, c from 4, 3, 5 | 3, 4, 5 | 8, 6, 10 | 6, 8, 10 | 12, 5, 13
    - long in 6..if(c = 5, 8, 12)
    - sides = (b + h + c)*long
    conditions: ['long != b', 'long != h', 'long != c']
    task:
      observables:
      - parents: surface_area
        difficulty: hard
        question:
          type: number
          prompt: |
            Find the surface area of this prism.

            ```figure
            triangular prism
            base [[b]] cm
            height [[h]] cm
            hypotenuse [[c]] cm
            length [[long]] cm
            ```
          key: '[[b*h + sides]] cm²'
          form: whole_number
          hint: 'It has 5 faces: 2 triangles and 3 rectangles.'
          solution: |
            Each triangle is $[[b]] \times [[h]] \div 2 = [[b*h/2]]$ cm². The two make [[b*h]] cm².

            The rectangles are [[b]], [[h]] and [[c]] cm wide, and [[long]] cm long. They make $[[b*long]] + [[h*long]] + [[c*long]] = [[sides]]$ cm².

            $[[b*h]] + [[sides]] = [[b*h + sides]]$ cm²
    misconceptions:
    - name: forgets to halve
      answer: '[[2*b*h + sides]]'
      feedback: Each end is a triangle. Halve its base times its height.
    - name: misses out a face
      answer: '[[b*h/2 + sides]]'
      feedback: There is a triangle at each end. Count both.
    - name: finds the volume for the surface area
      answer: '[[b*h*long/2]]'
      feedback: That is the volume, the space inside. Add the areas of the faces.

- id: prism_volume_end
  name: Volume from the area of the end
  template:
    count: 10
    variables:
    - n in 3, 5, 6, 8
    - area in 12, 15, 20, 25, 30, 40
    - long in 4..9
    conditions: ['long != n']
    task:
      observables:
      - parents: prism_volume
        difficulty: easy
        question:
          type: number
          prompt: |
            This is the end of a prism, with its area. The prism is [[long]] cm long. Find its volume.

            ```figure
            regular polygon
            sides [[n]]
            inside [[area]] cm²
            ```
          key: '[[area*long]] cm³'
          form: whole_number
          hint: Think of slices that are 1 cm thick. What is the volume of one slice?
          solution: |
            Multiply the area of the end by the length.

            $[[area]] \times [[long]] = [[area*long]]$ cm³
    misconceptions:
    - name: adds instead of multiplying
      answer: '[[area + long]]'
      feedback: Each 1 cm of length holds [[area]] cm³. Multiply.
    - name: squares an area that is given
      answer: '[[area*area*long]]'
      feedback: The ² in cm² is part of the unit. Do not square [[area]].
    - name: halves when there is no need
      answer: '[[area*long/2 : decimal]]'
      when: n = 3
      feedback: You already have the area of the triangle. There is nothing to halve.

- id: prism_volume_triangle
  name: Volume of a triangular prism
  template:
    count: 10
    variables:
    - b in 4..8 step 2
    - h in 3..7
    - long in max(b, h) + 1..min(12, 2.5*min(b, h))
    conditions: ['h != b']
    task:
      observables:
      - parents: prism_volume
        difficulty: medium
        question:
          type: number
          prompt: |
            Find the volume of this prism.

            ```figure
            triangular prism
            base [[b]] cm
            height [[h]] cm
            length [[long]] cm
            ```
          key: '[[b*h*long/2]] cm³'
          form: whole_number
          hint: First find the area of the triangle at the end.
          solution: |
            The end is $[[b]] \times [[h]] \div 2 = [[b*h/2]]$ cm².

            The volume is $[[b*h/2]] \times [[long]] = [[b*h*long/2]]$ cm³.
    misconceptions:
    - name: forgets to halve
      answer: '[[b*h*long]]'
      feedback: That is a whole cuboid. The end is a triangle, so halve it.
    - name: stops before the last step
      answer: '[[b*h/2]]'
      feedback: That is the area of the end. Multiply it by the length.

- id: prism_volume_pool
  name: Volume of a pool with a sloping floor
  template:
    count: 10
    variables:
    - shallow in 1, 2
    - deep in shallow + 1..4
    - long in 8..14 step 2
    - w in 4..6
    - end = (shallow + deep)*long/2
    conditions: ['w != deep']
    task:
      observables:
      - parents: prism_volume
        difficulty: hard
        question:
          type: number
          prompt: |
            A swimming pool is a prism. This trapezium shows it from the side. The pool is [[w]] m wide.

            What volume of water fills it?

            ```figure
            polygon
            corners (0, [[deep - shallow]]) ([[long]], 0) ([[long]], [[deep]]) (0, [[deep]])
            sides hidden, [[deep]] m, [[long]] m, [[shallow]] m
            angles hidden, hidden, 90, 90
            ```
          key: '[[end*w]] m³'
          form: whole_number
          hint: Find the area of the trapezium first. Its parallel sides are the two depths.
          solution: |
            The trapezium is $([[shallow]] + [[deep]]) \div 2 \times [[long]] = [[end]]$ m².

            The volume is $[[end]] \times [[w]] = [[end*w]]$ m³.
    misconceptions:
    - name: forgets to halve
      answer: '[[2*end*w]]'
      feedback: For the area of a trapezium, add the parallel sides and then halve.
    - name: uses only one parallel side of a trapezium
      answer: '[[deep*long*w]]'
      feedback: The pool is not [[deep]] m deep everywhere. Use both depths.
    - name: stops before the last step
      answer: '[[end]]'
      feedback: That is the area of the side. Multiply it by the width.

- id: round_volumes_cylinder
  name: Volume of a cylinder
  template:
    count: 10
    variables:
    - r in 3..6
    - h in r + 1..10
    task:
      observables:
      - parents: round_volumes
        difficulty: easy
        question:
          type: expression
          prompt: |
            Find the volume of this cylinder. Give your answer in terms of $\pi$.

            ```figure
            cylinder
            radius [[r]] cm
            height [[h]] cm
            ```
          key: '[[r*r*h]]π cm³'
          hint: Find the area of the circle at the end. Then use the height.
          solution: |
            The circle's area is $\pi \times [[r]]^2 = [[r*r]]\pi$ cm².

            The volume is $[[r*r]]\pi \times [[h]] = [[r*r*h]]\pi$ cm³.
    misconceptions:
    - name: finds the circumference for the area
      answer: '[[2*r*h]]π'
      feedback: The circle's area is $\pi r^2$. That is $[[r]] \times [[r]]$, not $[[r]] \times 2$.
    - name: forgets to square the radius
      answer: '[[r*h]]π'
      feedback: The circle's area is $\pi r^2$. Square the radius.
    - name: leaves out pi
      answer: '[[r*r*h]]'
      feedback: The end is a circle, so multiply by $\pi$ too.

- id: round_volumes_cone
  name: Volume of a cone from its diameter
  template:
    count: 10
    variables:
    - r in 3..6
    - h in r + 2..min(3*r + 1, 15)
    conditions: ['r*h % 3 = 0', 'h != 2*r']
    task:
      observables:
      - parents: round_volumes
        difficulty: medium
        question:
          type: expression
          prompt: |
            This cone is [[2*r]] cm across at its base. Find its volume. Give your answer in terms of $\pi$.

            ```figure
            cone
            diameter [[2*r]] cm
            height [[h]] cm
            ```
          key: '[[r*r*h/3]]π cm³'
          hint: Find the radius first. A cone holds a third as much as a cylinder.
          solution: |
            The radius is $[[2*r]] \div 2 = [[r]]$ cm.

            A cylinder would be $\pi \times [[r]]^2 \times [[h]] = [[r*r*h]]\pi$ cm³.

            The cone is a third of that, $[[r*r*h/3]]\pi$ cm³.
    misconceptions:
    - name: forgets the third for a cone
      answer: '[[r*r*h]]π'
      feedback: That is a cylinder. A cone is a third of it.
    - name: mixes up radius and diameter
      answer: '[[4*r*r*h/3]]π'
      feedback: '[[2*r]] cm is the diameter. Halve it before you square.'
    - name: takes a cone to be half of a cylinder
      answer: '[[r*r*h/2 : decimal]]π'
      feedback: A cone is a third of a cylinder, not a half.

- id: round_volumes_sphere
  name: Volume of a sphere or half of one
  template:
    count: 10
    variables:
    - r in 6, 9, 30
    - line, k from radius, 1 | diameter, 2
    - asked; n from Find its volume; 1 | It is cut in half. Find the volume of one half; 2
    - ball = 4*r^3/3
    task:
      observables:
      - parents: round_volumes
        difficulty: hard
        question:
          type: expression
          prompt: |
            A ball has a [[line]] of [[k*r]] cm. [[asked]]. Give your answer in terms of $\pi$.

            ```figure
            sphere
            [[line]] [[k*r]] cm
            ```
          key: '[[ball/n]]π cm³'
          hint: The volume of a whole sphere is $\frac{4}{3} \pi r^3$. What is the radius?
          solution: |
            The radius is [[r]] cm, and $[[r]]^3 = [[r^3]]$.

            The whole ball is $\frac{4}{3} \times [[r^3]] \times \pi = [[ball]]\pi$ cm³. [[if(n = 2, join(list("Half of it is ", ball/2, "π cm³."), ""), "")]]
    misconceptions:
    - name: squares the radius of a sphere
      answer: '[[4*r*r/3/n]]π'
      feedback: 'A volume needs the radius cubed: $[[r]] \times [[r]] \times [[r]]$.'
    - name: mixes up radius and diameter
      answer: '[[8*ball/n]]π'
      when: k = 2
      feedback: '[[2*r]] cm is the diameter. Halve it before you cube.'
    - name: forgets to halve
      answer: '[[ball]]π'
      when: n = 2
      feedback: That is the whole ball. Halve it.
