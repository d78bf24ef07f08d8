# Three complete skills, written by a language model and not yet tried on pupils.
# docs/templates.md walks through them.
format: 1
id: three_skills
name: Three skills

proficiencies:
- id: add_fractions
  name: Add fractions
  stage: 5
  claims: {yes: Can add two fractions that have different denominators.}
  lesson: |
    You can only add parts that are the same size. Here is $\frac{1}{2} + \frac{1}{3}$.

    ```figure
    fraction bar 1/2 as 1/2, 1/3 as 1/3
    ```

    Cut both bars into sixths.

    ```figure
    fraction bar 3/6 as 3/6, 2/6 as 2/6
    ```

    Now count the sixths: $\frac{3}{6} + \frac{2}{6} = \frac{5}{6}$.
- id: triangle_area
  name: Area of a triangle
  stage: 6
  claims: {yes: Can use a triangle's base and height to find its area.}
  lesson: |
    A triangle is half of a rectangle with the same base and height.
    The height is at right angles to the base.

    ```figure
    triangle
    base 8 cm
    height 5 cm
    ```

    The area is $8 \times 5 \div 2 = 20$ cm².
- id: median
  name: Find the median
  stage: 6
  claims: {yes: Can find the median of a list or a dot plot.}
  lesson: |
    The median is the middle value, once the values are in order.

    For 7, 2, 9, 4, 3, the order is 2, 3, **4**, 7, 9. The median is 4.

    If there are two middle values, go halfway between them.

task_models:
- id: add_bars
  name: Add two shaded bars
  template:
    count: 10
    variables:
    - b in 2..5
    - k in 2, 3
    - d = b * k
    - a in 1..b - 1
    - c in 1..d - 1
    conditions: ['a/b + c/d < 1', 'gcd(a, b) = 1', 'gcd(c, d) = 1']
    task:
      observables:
      - parents: add_fractions
        difficulty: easy
        question:
          type: number
          prompt: |
            Work out $[[a/b : tex]] + [[c/d : tex]]$.

            ```figure
            fraction bar [[a]]/[[b]], [[c]]/[[d]]
            ```
          key: '[[a/b + c/d]]'
          hint: Cut each part of the top bar into [[k]].
          solution: |
            ```figure
            fraction bar [[a*k]]/[[d]], [[c]]/[[d]]
            ```

            $\frac{[[a*k]]}{[[d]]} + \frac{[[c]]}{[[d]]} = \frac{[[a*k + c]]}{[[d]]}$
    misconceptions:
    - &adds_denominators
      name: adds the denominators
      answer: '[[a + c]]/[[b + d]]'
      feedback: The denominator is the size of the parts. Make the parts the same size, then count them.
    - &keeps_numerators
      name: changes the denominator but not the numerator
      answer: '[[a + c]]/[[lcm(b, d)]]'
      feedback: When you cut the parts smaller, there are more of them. Multiply the numerator too.

- id: add_unlike
  name: Add fractions with different denominators
  template:
    count: 10
    variables: ['b in 2..6', 'd in 3..8', 'a in 1..b - 1', 'c in 1..d - 1', 'm = lcm(b, d)']
    conditions: ['m > max(b, d)', 'm <= 24', 'gcd(a, b) = 1', 'gcd(c, d) = 1', 'a/b + c/d < 1']
    task:
      observables:
      - parents: add_fractions
        question:
          type: number
          prompt: 'Work out $[[a/b : tex]] + [[c/d : tex]]$.'
          key: '[[a/b + c/d]]'
          hint: Find a number that is in the [[b]] times table and the [[d]] times table.
          solution: |
            Both [[b]] and [[d]] go into [[m]].

            $\frac{[[a*m/b]]}{[[m]]} + \frac{[[c*m/d]]}{[[m]]} = \frac{[[a*m/b + c*m/d]]}{[[m]]}$
    misconceptions: [*adds_denominators, *keeps_numerators]

- id: add_story
  name: Add fractions in a story
  template:
    count: 10
    variables:
    - who, first, second, unit from baker, flour, sugar, kg | tailor, ribbon, lace, m | cook, rice, beans, kg
    - b in 2..5
    - d in 3..6
    - a in 1..b - 1
    - c in 1..d - 1
    - m = lcm(b, d)
    - total = a/b + c/d
    conditions: ['b != d', 'm <= 20', 'gcd(a, b) = 1', 'gcd(c, d) = 1', 'total > 1']
    task:
      observables:
      - parents: add_fractions
        difficulty: hard
        question:
          type: number
          prompt: >
            A [[who]] uses $[[a/b : tex]]$ [[unit]] of [[first]] and $[[c/d : tex]]$ [[unit]] of [[second]].
            How much is that in all? Give a mixed number.
          key: '[[total : mixed]] [[unit]]'
          hint: Write both fractions with the denominator [[m]].
          solution: |
            $\frac{[[a*m/b]]}{[[m]]} + \frac{[[c*m/d]]}{[[m]]} = \frac{[[total*m]]}{[[m]]} = [[total : mixed_tex]]$
    misconceptions: [*adds_denominators, *keeps_numerators]

- id: area_right
  name: Area of a right-angled triangle
  template:
    count: 10
    variables: ['b in 4..12 step 2', 'h in 3..9', 'unit from cm | m']
    task:
      observables:
      - parents: triangle_area
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the area of the triangle.

            ```figure
            right triangle
            base [[b]] [[unit]]
            height [[h]] [[unit]]
            ```
          key: '[[b*h/2]] [[unit]]²'
          hint: It is half of a rectangle.
          solution: $[[b]] \times [[h]] \div 2 = [[b*h/2]]$ [[unit]]²
    misconceptions:
    - &forgets_half
      name: forgets to halve
      answer: '[[b*h]]'
      feedback: That is the whole rectangle. The triangle is half of it.
    - name: adds the lengths
      answer: '[[b + h]]'
      feedback: Area counts squares, so multiply the base by the height. Then halve.

- id: area_sloping
  name: Area of a triangle with a sloping side marked
  template:
    count: 10
    variables:
    - lean, h, side from 3, 4, 5 | 4, 3, 5 | 6, 8, 10 | 8, 6, 10 | 5, 12, 13
    - b in lean + 3..lean + 9
    conditions: ['b*h % 2 = 0']
    task:
      observables:
      - parents: triangle_area
        question:
          type: number
          prompt: |
            Find the area of the triangle.

            ```figure
            triangle
            base [[b]] cm
            height [[h]] cm
            side [[side]] cm
            ```
          key: '[[b*h/2]] cm²'
          hint: You need only two of the three lengths.
          solution: |
            The height is [[h]] cm, as it is at right angles to the base.

            $[[b]] \times [[h]] \div 2 = [[b*h/2]]$ cm²
    misconceptions:
    - *forgets_half
    - name: takes the sloping side for the height
      answer: '[[b*side/2 : decimal]]'
      feedback: The height is at right angles to the base. Use the dashed line.

- id: area_backwards
  name: Height from the area
  template:
    count: 10
    variables: ['b in 6..14 step 2', 'h in 4..10', 'area = b*h/2']
    task:
      observables:
      - parents: triangle_area
        difficulty: hard
        question:
          type: number
          prompt: |
            The area of this triangle is [[area]] cm². Find its height, $h$.

            ```figure
            triangle
            base [[b]] cm
            height [[h]] cm as h
            ```
          key: '[[h]] cm'
          hint: Double the area to make a rectangle.
          solution: |
            The rectangle has an area of $2 \times [[area]] = [[2*area]]$ cm².

            $[[2*area]] \div [[b]] = [[h]]$ cm
    misconceptions:
    - name: forgets to halve
      answer: '[[area/b : decimal]]'
      feedback: That would be right for a rectangle. Double the area first.

- id: median_odd
  name: Median of five numbers
  template:
    count: 10
    variables: ['data in 5 different draws of 1..20']
    conditions: ['mean(data) % 1 = 0']
    task:
      observables:
      - parents: median
        difficulty: easy
        question:
          type: choice
          prompt: |
            Find the median.

            [[data]]
          key: '[[median(data)]]'
          hint: Put the numbers in order first.
          solution: In order they are [[sorted(data)]]. The middle one is [[median(data)]].
    misconceptions:
    - name: does not put the values in order
      answer: '[[item(data, 3)]]'
      feedback: That is the middle of the list as written. Put it in order first.
    - name: finds the mean for the median
      answer: '[[mean(data)]]'
      feedback: That is the mean. The median is the middle value.
    - name: finds the range for the median
      answer: '[[range(data)]]'
      feedback: That is the range. The median is the middle value.

- id: median_even
  name: Median of a table
  template:
    count: 10
    variables:
    - thing, things, measure, unit from plant, plants, Height, cm | parcel, parcels, Mass, kg | walk, walks, Length, km
    - data in 4 different draws of 3..19
    - low = item(sorted(data), 2)
    - high = item(sorted(data), 3)
    task:
      observables:
      - parents: median
        question:
          type: number
          prompt: |
            Find the median for these [[count(data) : words]] [[things]].

            | [[thing : capital]] | A | B | C | D |
            |---|---|---|---|---|
            | [[measure]] ([[unit]]) | [[join(data, " | ")]] |
          key: '[[median(data) : decimal]] [[unit]]'
          hint: Put the numbers in order. There are two in the middle.
          solution: |
            In order they are [[sorted(data)]].

            Halfway between [[low]] and [[high]] is [[median(data) : decimal]].
    misconceptions:
    - name: does not put the values in order
      answer: '[[mean(item(data, 2), item(data, 3)) : decimal]]'
      feedback: You used the middle of the table. Put the numbers in order first.
    - name: finds the mean for the median
      answer: '[[mean(data) : decimal]]'
      feedback: That is the mean of all four. Use only the middle two.

- id: median_dots
  name: Median of a dot plot
  template:
    count: 10
    variables:
    - things, each from Goals, a match | Books read, a pupil | Eggs, a nest
    - data in 9 draws of 0..6
    task:
      observables:
      - parents: median
        difficulty: hard
        question:
          type: number
          prompt: |
            Each dot is [[each]]. Find the median.

            ```figure
            dot plot
            values [[data]]
            x from 0 to 6
            x title [[things]]
            ```
          key: '[[median(data)]]'
          hint: Count the dots. Which one is in the middle?
          solution: The dots are [[sorted(data)]]. The 5th of the 9 is [[median(data)]].
    misconceptions:
    - name: takes the middle of the axis
      answer: '3'
      feedback: That is the middle of the line. Find the middle dot.
    - name: finds the mode for the median
      answer: '[[mode(data)]]'
      feedback: That is the tallest pile, the mode. Count along to the middle dot.

assessments:
- {id: check, name: Three skills}
