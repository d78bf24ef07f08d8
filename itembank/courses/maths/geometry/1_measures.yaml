# Measures: metric units, time, and the perimeter and area of rectangles.
proficiencies:
- id: metric_units
  name: Change metric units
  stage: 4
  part_of: geometry
  standard: 4.MD.A.1
  usually_requires: [place_value, multiply_by_digit]
  claims: {yes: 'Can change a length, mass or capacity into a smaller metric unit.'}
  lesson: |
    | Big unit | Small units |
    |---|---|
    | 1 cm | 10 mm |
    | 1 m | 100 cm |
    | 1 km | 1000 m |
    | 1 kg | 1000 g |
    | 1 litre | 1000 ml |

    To change to a smaller unit, multiply. You need more of them.

    **Example.** Write 3 kg 50 g in grams.

    3 kg is $3 \times 1000 = 3000$ g. Add the 50 g to get 3050 g.

- id: time_problems
  name: Solve problems about time
  stage: 4
  part_of: geometry
  standard: 4.MD.A.2
  usually_requires: [add_whole, multiply_by_digit]
  claims: {yes: 'Can change hours to minutes, and find an end time or how long something takes.'}
  lesson: |
    1 hour is 60 minutes. 1 minute is 60 seconds.

    To work with times, count on to the next whole hour first.

    **Example.** How long is it from 10:40 to 11:25?

    From 10:40 to 11:00 is 20 minutes.

    From 11:00 to 11:25 is 25 minutes.

    That makes $20 + 25 = 45$ minutes.

- id: perimeter
  name: Find a perimeter
  stage: 4
  part_of: geometry
  standard: 4.MD.A.3
  usually_requires: [add_whole]
  claims: {yes: 'Can find the distance around a shape, and a missing side from a perimeter.'}
  lesson: |
    The **perimeter** is the distance all the way around a shape. Add every side, even those with no label.

    ```figure
    rectangle
    width 7 cm
    height 4 cm
    ```

    Opposite sides of a rectangle are equal.

    The perimeter is $7 + 4 + 7 + 4 = 22$ cm.

- id: rectangle_area
  name: Find the area of a rectangle
  stage: 4
  part_of: geometry
  standard: 4.MD.A.3
  usually_requires: [multiply_by_digit]
  claims: {yes: 'Can find the area of rectangles, and a missing side from an area.'}
  lesson: |
    The **area** is how many squares cover a shape. A square with sides of 1 cm has an area of 1 cm².

    ```figure
    grid 7 by 5
    shape (1, 1) (6, 1) (6, 4) (1, 4)
    describe A rectangle on centimetre squares. It covers 3 rows of 5 squares.
    ```

    Each square is 1 cm². There are 3 rows of 5. The area is $5 \times 3 = 15$ cm².

    For any rectangle, multiply the length by the width. Cut an L shape into two rectangles first.

task_models:
- id: metric_units_change
  name: Change to a smaller unit
  template:
    count: 10
    variables:
    - >-
      big, small, word, f, first, second from
      m, cm, centimetres, 100, 6, 12 |
      km, m, metres, 1000, 4, 9 |
      kg, g, grams, 1000, 3, 7 |
      litres, ml, millilitres, 1000, 2, 5 |
      cm, mm, millimetres, 10, 8, 15
    - a in first, second
    - other = if(f = 100, 10, 100)
    - one = if(big = "litres", "litre", big)
    task:
      observables:
      - parents: metric_units
        difficulty: easy
        question:
          type: number
          prompt: How many [[word]] are in [[a]] [[big]]?
          key: '[[a*f]] [[small]]'
          form: whole_number
          hint: How many [[word]] are in 1 [[one]]? You need [[a]] times as many.
          solution: |
            1 [[one]] is [[f]] [[small]].

            $[[a]] \times [[f]] = [[a*f]]$ [[small]]
    misconceptions:
    - name: mixes up 10, 100 and 1000 in metric units
      answer: '[[a*other]]'
      feedback: 1 [[one]] is [[f]] [[small]], not [[other]] [[small]].
    - name: divides to change to a smaller unit
      answer: '[[a/f : decimal]]'
      feedback: '[[word : capital]] are smaller, so you need more of them. Multiply.'

- id: metric_units_mixed
  name: Change two units into one
  template:
    count: 10
    variables:
    - >-
      story, big, small, word, f from
      The length of a path is, km, m, metres, 1000 |
      The mass of a cat is, kg, g, grams, 1000 |
      A pot holds, litres, ml, millilitres, 1000 |
      The length of a rope is, m, cm, centimetres, 100
    - a in 2..6
    - k in 2..9
    - b = if(f = 100, k, 10*k + 5)
    - one = if(big = "litres", "litre", big)
    task:
      observables:
      - parents: metric_units
        difficulty: medium
        question:
          type: number
          prompt: '[[story]] [[a]] [[big]] [[b]] [[small]]. How many [[word]] is that in all?'
          key: '[[a*f + b]] [[small]]'
          form: whole_number
          hint: First change [[a]] [[big]] into [[word]].
          solution: |
            [[a]] [[big]] is $[[a]] \times [[f]] = [[a*f]]$ [[small]].

            $[[a*f]] + [[b]] = [[a*f + b]]$ [[small]]
    misconceptions:
    - name: joins the numbers of two units together
      answer: '[[a*f/10 + b]]'
      feedback: 1 [[one]] is [[f]] [[small]], so [[a]] [[big]] is [[a*f]] [[small]]. Add [[b]] to that.
    - name: does not convert the units
      answer: '[[a + b]]'
      feedback: The units are different. Change [[a]] [[big]] into [[word]] before you add.
    - name: puts the zero in the wrong place
      answer: '[[a*f + 10*b]]'
      feedback: That would be [[a]] [[big]] [[10*b]] [[small]]. Add just [[b]] to [[a*f]].

- id: metric_units_left
  name: Find how much is left
  template:
    count: 10
    variables:
    - name from Amara | Diego | Mei | Omar | Freya | Ravi
    - >-
      big, small, word, stuff, things, thing from
      litres, ml, millilitres, juice, cups, cup |
      kg, g, grams, rice, bags, bag |
      kg, g, grams, flour, jars, jar |
      litres, ml, millilitres, soup, bowls, bowl
    - a in 2..4
    - n in 3..6
    - each in 150..400 step 50
    - rest = 1000*a - n*each
    conditions: ['rest > 0']
    task:
      observables:
      - parents: metric_units
        difficulty: hard
        question:
          type: number
          prompt: |
            [[name]] has [[a]] [[big]] of [[stuff]], and fills [[n]] [[things]] with some of it. Each [[thing]] holds [[each]] [[small]].

            How many [[word]] of [[stuff]] are left?
          key: '[[rest]] [[small]]'
          form: whole_number
          hint: Change [[a]] [[big]] into [[word]]. Then find how much is in all the [[things]].
          solution: |
            [[a]] [[big]] is [[1000*a]] [[small]].

            The [[things]] hold $[[n]] \times [[each]] = [[n*each]]$ [[small]].

            $[[1000*a]] - [[n*each]] = [[rest]]$ [[small]] are left.
    misconceptions:
    - name: stops before the last step
      answer: '[[n*each]]'
      feedback: That is how much is in the [[things]]. Now find how much is left.
    - name: takes away only one of the equal amounts
      answer: '[[1000*a - each]]'
      feedback: You took away one [[thing]]. There are [[n]] [[things]].

- id: time_problems_minutes
  name: Change hours to minutes, or minutes to seconds
  template:
    count: 10
    variables:
    - >-
      thing, big, bigs, smalls from
      train ride, hour, hours, minutes |
      school trip, hour, hours, minutes |
      party, hour, hours, minutes |
      song, minute, minutes, seconds |
      video, minute, minutes, seconds
    - a in 1..4
    - b in 10..55 step 5
    task:
      observables:
      - parents: time_problems
        difficulty: easy
        question:
          type: number
          prompt: A [[thing]] lasts [[a]] [[plural(a, big, bigs)]] and [[b]] [[smalls]]. How many [[smalls]] is that in all?
          key: '[[60*a + b]] [[smalls]]'
          form: whole_number
          hint: How many [[smalls]] are in one [[big]]?
          solution: |
            [[a]] [[plural(a, big, bigs)]] is $[[a]] \times 60 = [[60*a]]$ [[smalls]].

            $[[60*a]] + [[b]] = [[60*a + b]]$ [[smalls]]
    misconceptions:
    - name: counts time in hundreds, not sixties
      answer: '[[100*a + b]]'
      feedback: One [[big]] is 60 [[smalls]], not 100.
    - name: does not convert the units
      answer: '[[a + b]]'
      feedback: Change the [[bigs]] into [[smalls]] before you add.

- id: time_problems_end
  name: Find the end time
  template:
    count: 10
    variables:
    - thing from lesson | game | concert | bus ride | walk
    - h in 9..10
    - m in 25..55 step 5
    - long in 70 - m..55 step 5
    - past = m + long - 60
    conditions: ['past < 40']
    task:
      observables:
      - parents: time_problems
        difficulty: medium
        question:
          type: text
          prompt: |
            A [[thing]] starts at [[h]]:[[m]] in the morning. It lasts [[long]] minutes.

            At what time does it end? Write it like 7:30.
          key:
          - '[[h + 1]]:[[past]]'
          - '[[h + 1]].[[past]]'
          - '[[h + 1]][[past]]'
          - '[[h + 1]] [[past]]'
          - '[[h + 1]],[[past]]'
          - '[[h + 1]]: [[past]]'
          - '[[h + 1]]h[[past]]'
          - '[[h + 1]];[[past]]'
          - '[[past]] past [[h + 1]]'
          - '[[past : words]] past [[h + 1 : words]]'
          - '[[h + 1]]:[[past]] am'
          - '[[h + 1]].[[past]] am'
          - '[[h + 1]]:[[past]] a.m.'
          - '[[h + 1]].[[past]] a.m.'
          - '[[h + 1]]:[[past]] in the morning'
          hint: How many minutes is it from [[h]]:[[m]] to the next whole hour?
          solution: |
            From [[h]]:[[m]] to [[h + 1]]:00 is [[60 - m]] minutes.

            There are $[[long]] - [[60 - m]] = [[past]]$ minutes to go.

            It ends at [[h + 1]]:[[past]].
    misconceptions:
    - name: counts time in hundreds, not sixties
      answer: '[[h]]:[[m + long]]'
      feedback: After 60 minutes a new hour starts. Count on to [[h + 1]]:00 first.
    - name: forgets to change the hour
      answer: '[[h]]:[[past]]'
      feedback: The minutes are right. But the time goes past [[h + 1]]:00, so the hour changes too.

- id: time_problems_timetable
  name: Find a journey's time from a timetable
  template:
    count: 10
    variables:
    - >-
      vehicle, first, second, third from
      bus, Market, School, Beach |
      train, Airport, City, Harbour |
      boat, Bridge, Castle, Island
    - h in 7..15
    - m in 32..58
    - n in 5..m - 12
    - hours in 1, 2
    - gap in 25..50
    - start = 60*h + m
    - end = 60*(h + hours) + n
    - early in 0, 1
    - leave = if(early, first, second)
    - reach = if(early, second, third)
    - whole = 60*(hours - 1)
    task:
      observables:
      - parents: time_problems
        difficulty: hard
        question:
          type: number
          prompt: |
            The table shows when a [[vehicle]] is at each stop.

            | Stop | Time |
            |---|---|
            | [[first]] | [[if(early, start, start - gap) : time]] |
            | [[second]] | [[if(early, end, start) : time]] |
            | [[third]] | [[if(early, end + gap, end) : time]] |

            How many minutes does it take from [[leave]] to [[reach]]?
          key: '[[end - start]] minutes'
          form: whole_number
          hint: 'Count on from [[start : time]] to the next whole hour. Then count on to [[end : time]].'
          solution: |
            From [[start : time]] to [[60*(h + 1) : time]] is [[60 - m]] minutes.

            From [[60*(h + 1) : time]] to [[end : time]] is [[whole + n]] minutes.

            $[[60 - m]] + [[whole + n]] = [[end - start]]$ minutes
    misconceptions:
    - name: counts time in hundreds, not sixties
      answer: '[[100*hours + n - m]]'
      feedback: An hour is 60 minutes, not 100, so column subtraction does not work. Count on to the next hour.
    - name: takes the smaller minutes from the larger
      answer: '[[60*hours + m - n]]'
      feedback: 'You cannot swap the minutes around. Count on from [[start : time]] to the next hour.'

- id: perimeter_rectangle
  name: Perimeter of a rectangle
  template:
    count: 10
    variables:
    - w in 5..15
    - h in ceil(w/3)..min(w - 1, 9)
    - unit from cm | m
    task:
      observables:
      - parents: perimeter
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the perimeter of this rectangle.

            ```figure
            rectangle
            width [[w]] [[unit]]
            height [[h]] [[unit]]
            ```
          key: '[[2*(w + h)]] [[unit]]'
          form: whole_number
          hint: Go all the way around. There are four sides.
          solution: |
            Opposite sides are equal. Add all four.

            $[[w]] + [[h]] + [[w]] + [[h]] = [[2*(w + h)]]$ [[unit]]
    misconceptions:
    - name: adds only the labelled sides
      answer: '[[w + h]]'
      feedback: That is only halfway around. Add all four sides.
    - name: finds the area for the perimeter
      answer: '[[w*h]]'
      feedback: That is the area, the space inside. The perimeter is the distance around.

- id: perimeter_side
  name: Find a side from the perimeter
  template:
    count: 10
    variables:
    - place from garden | playground | lawn | sheep pen
    - w in 8..20
    - h in ceil(w/3)..w - 2
    - p = 2*(w + h)
    task:
      observables:
      - parents: perimeter
        difficulty: medium
        question:
          type: number
          prompt: |
            This [[place]] is a rectangle. The fence all around it is [[p]] m long. Find the missing side.

            ```figure
            rectangle
            width [[w]] m
            height [[h]] m as ?
            ```
          key: '[[h]] m'
          form: whole_number
          hint: Two of the sides are [[w]] m long. How much fence is left for the other two?
          solution: |
            The two long sides use $2 \times [[w]] = [[2*w]]$ m.

            That leaves $[[p]] - [[2*w]] = [[2*h]]$ m for the two short sides.

            Each is $[[2*h]] \div 2 = [[h]]$ m.
    misconceptions:
    - name: takes away only one side from the perimeter
      answer: '[[p - w]]'
      feedback: A rectangle has four sides. Take away both long sides, then halve what is left.
    - name: forgets to share between two sides
      answer: '[[2*h]]'
      feedback: That is both short sides together. Halve it.
    - name: uses the perimeter as the area
      answer: '[[p/w]]'
      when: p % w = 0 and p/w != h
      feedback: '[[p]] m is the distance around, not the area. The four sides add up to it.'

- id: perimeter_l_shape
  name: Perimeter of an L shape with two sides missing
  template:
    count: 10
    variables:
    - top in 3..6
    - across in 3..7
    - low in 2..5
    - up in 3..6
    - w = top + across
    - h = low + up
    task:
      observables:
      - parents: perimeter
        difficulty: hard
        question:
          type: number
          prompt: |
            Find the perimeter of this shape. Its corners are all square. Two sides have no label.

            ```figure
            l-shape
            sides [[w]] cm, [[low]] cm, [[across]] cm hidden, [[up]] cm hidden, [[top]] cm, [[h]] cm
            ```
          key: '[[2*(w + h)]] cm'
          form: whole_number
          hint: The two short sides that go across add up to the bottom. What about the sides that go up?
          solution: |
            The missing sides are $[[w]] - [[top]] = [[across]]$ cm and $[[h]] - [[low]] = [[up]]$ cm.

            ```figure
            l-shape
            sides [[w]] cm, [[low]] cm, [[across]] cm, [[up]] cm, [[top]] cm, [[h]] cm
            ```

            All six sides add up to [[2*(w + h)]] cm.
    misconceptions:
    - name: adds only the labelled sides
      answer: '[[w + low + top + h]]'
      feedback: The shape has six sides. Find the two with no label, and add them too.
    - name: finds the area for the perimeter
      answer: '[[w*low + top*up]]'
      feedback: That is the area, the space inside. The perimeter is the distance around.

- id: rectangle_area_sides
  name: Area of a rectangle
  template:
    count: 10
    variables:
    - w in 5..12
    - h in max(3, ceil(w/3))..min(w - 1, 9)
    - unit from cm | m
    task:
      observables:
      - parents: rectangle_area
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the area of this rectangle.

            ```figure
            rectangle
            width [[w]] [[unit]]
            height [[h]] [[unit]]
            ```
          key: '[[w*h]] [[unit]]²'
          form: whole_number
          hint: Think of covering it with squares. How many are in a row? How many rows are there?
          solution: |
            There are [[h]] rows of [[w]] squares.

            $[[w]] \times [[h]] = [[w*h]]$ [[unit]]²
    misconceptions:
    - name: finds the perimeter for the area
      answer: '[[2*(w + h)]]'
      feedback: That is the perimeter, the distance around. For the area, multiply the length by the width.
    - name: adds the lengths
      answer: '[[w + h]]'
      feedback: Area counts the squares inside. Multiply the length by the width.

- id: rectangle_area_backwards
  name: Find a side from the area
  template:
    count: 10
    variables:
    - place from garden | classroom floor | stage | swimming pool
    - h in 4..9
    - w in h + 1..12
    - area = w*h
    task:
      observables:
      - parents: rectangle_area
        difficulty: medium
        question:
          type: number
          prompt: |
            A [[place]] is a rectangle with an area of [[area]] m². It is [[h]] m wide. How long is it?

            ```figure
            rectangle
            width [[w]] m as ?
            height [[h]] m
            inside [[area]] m²
            ```
          key: '[[w]] m'
          form: whole_number
          hint: What number times [[h]] makes [[area]]?
          solution: |
            Length times width makes the area, so divide.

            $[[area]] \div [[h]] = [[w]]$ m
    misconceptions:
    - name: subtracts instead of dividing
      answer: '[[area - h]]'
      feedback: The sides multiply to make the area. To go back, divide.
    - name: uses the area as the perimeter
      answer: '[[area/2 - h]]'
      when: area % 2 = 0
      feedback: '[[area]] m² is the space inside, not the distance around. Divide it by the width.'
    - name: multiplies instead of dividing
      answer: '[[area*h]]'
      feedback: You already know the area. Divide it by the width.

- id: rectangle_area_l_shape
  name: Area of an L shape
  template:
    count: 10
    variables:
    - top in 3..6
    - across in 3..6
    - low in 2..5
    - up in 3..5
    - w = top + across
    - h = low + up
    task:
      observables:
      - parents: rectangle_area
        difficulty: hard
        question:
          type: number
          prompt: |
            This is the floor of a room. Its corners are all square. Find its area.

            ```figure
            l-shape
            sides [[w]] m, [[low]] m, [[across]] m hidden, [[up]] m hidden, [[top]] m, [[h]] m
            ```
          key: '[[w*low + top*up]] m²'
          form: whole_number
          hint: Cut it into two rectangles. You will need to find one missing side.
          solution: |
            Cut straight across to make two rectangles.

            The bottom one is $[[w]] \times [[low]] = [[w*low]]$ m².

            The top one is $[[h]] - [[low]] = [[up]]$ m high, so it is $[[top]] \times [[up]] = [[top*up]]$ m².

            $[[w*low]] + [[top*up]] = [[w*low + top*up]]$ m²
    misconceptions:
    - name: counts the overlap twice
      answer: '[[w*low + top*h]]'
      feedback: Your two rectangles overlap in the corner. The top one is less than [[h]] m high.
    - name: finds the area of the rectangle around the shape
      answer: '[[w*h]]'
      feedback: That is a full rectangle. Take away the corner that is missing.
    - name: finds the perimeter for the area
      answer: '[[2*(w + h)]]'
      feedback: That is the perimeter, the distance around. Find the area of each rectangle, then add.
