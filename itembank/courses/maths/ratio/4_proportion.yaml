# Proportion and scale
proficiencies:
- id: spot_proportion
  name: Tell if amounts are proportional
  stage: 7
  part_of: ratio
  standard: 7.RP.A.2
  usually_requires: [unit_rates, coordinates]
  claims: {yes: Can tell from a table or a graph whether two amounts are proportional.}
  lesson: |
    $y$ is **proportional** to $x$ when $y \div x$ is always the same. If $x$ doubles, so does $y$.

    | $x$ | 2 | 3 | 5 |
    |---|---|---|---|
    | $y$ | 8 | 12 | 20 |

    $8 \div 2$, $12 \div 3$ and $20 \div 5$ all equal 4. So this $y$ is proportional to $x$. Always check every pair.

    A graph shows proportion only if it is a **straight line** through the **origin**, $(0, 0)$.
- id: proportion_equations
  name: Write a proportion as an equation
  stage: 7
  part_of: ratio
  standard: 7.RP.A.2
  usually_requires: [spot_proportion, one_step_equations]
  claims: {yes: 'Can find the constant of proportionality, and write and use the equation.'}
  lesson: |
    When $y$ is proportional to $x$, you can write $y = kx$. The number $k$ is the **constant of proportionality**. It equals $y \div x$.

    Suppose $y = 10$ when $x = 4$.

    $k = 10 \div 4 = 2.5$, so $y = 2.5x$.

    - When $x = 6$, $y = 2.5 \times 6 = 15$.
    - When $y = 20$, $x = 20 \div 2.5 = 8$.
- id: proportion_graphs
  name: Read a graph of a proportion
  stage: 7
  part_of: ratio
  standard: 7.RP.A.2
  usually_requires: [spot_proportion]
  claims: {yes: Can read values and the unit rate from the graph of a proportion.}
  lesson: |
    Each point on the line is a pair of amounts. Read the numbers on the axes, and do not just count squares.

    ```figure
    coordinates
    x from 0 to 6
    y from 0 to 30 step 5
    x title Time (minutes)
    y title Water (litres)
    line (0, 0) (4, 20)
    point (4, 20) as P
    ```

    P shows 20 litres in 4 minutes. The unit rate is $20 \div 4 = 5$ litres per minute. So the line also goes through $(1, 5)$.

    The rate takes you beyond the graph. In 12 minutes there are $12 \times 5 = 60$ litres.
- id: scale_drawings
  name: Use maps and scale drawings
  stage: 7
  part_of: ratio
  standard: 7.G.A.1
  usually_requires: [unit_rates, rectangle_area]
  claims: {yes: Can use a scale to find lengths and areas.}
  lesson: |
    On this plan of a garden, 1 cm stands for 3 m.

    ```figure
    rectangle
    width 4 cm
    height 2 cm
    ```

    From plan to real life, multiply. The garden is $4 \times 3 = 12$ m long and $2 \times 3 = 6$ m wide. From real life to plan, divide.

    For an area, find the real lengths first: $12 \times 6 = 72$ m².

    This scale can also be written 1:300, because 3 m is 300 cm.

task_models:
- id: spot_proportion_graph
  name: Pick the graph of a proportion
  template:
    count: 10
    variables:
    - a, b from 5, 5 | 5, 2 | 5, 3 | 5, 4 | 2, 5 | 3, 5 | 4, 5
    - across, up from time, distance | time, cost | mass, cost | length, mass | time, depth
    - c in 1..2
    - d in 4..5
    - u, v from 3, 1 | 1, 3 | 2, 4 | 4, 2
    task:
      observables:
      - parents: spot_proportion
        difficulty: easy
        question:
          type: choice
          prompt: In these graphs, $x$ is [[across]] and $y$ is [[up]]. Which one shows that [[up]] is proportional to [[across]]?
          key: '```figure coordinates; x from 0 to 5; y from 0 to 5; segment (0, 0) ([[a]], [[b]])```'
          hint: Look at the shape of each graph, and at where it starts.
          solution: |
            A proportion makes a straight line through the origin, $(0, 0)$.

            Only the line from $(0, 0)$ to $([[a]], [[b]])$ is straight and goes through the origin.
    misconceptions:
    - name: takes any steady rise for proportion
      answer: '```figure coordinates; x from 0 to 5; y from 0 to 5; segment (0, [[c]]) (5, [[d]])```'
      feedback: That line is straight, but it misses the origin. When $x$ is 0, $y$ must be 0 too.
    - name: checks only that the graph starts at 0
      answer: '```figure coordinates; x from 0 to 5; y from 0 to 5; segment (0, 0) ([[u]], [[v]]) (5, 5)```'
      feedback: That graph starts at the origin, but it bends. It must be one straight line.

- id: spot_proportion_prices
  name: Pick the proportional prices
  template:
    count: 10
    variables:
    - thing from bike | boat | kayak | scooter
    - k in 3..8
    - m in 2..7
    - c in 2..5
    - j in 3..9
    - last in 4..6
    - turn in 0..2
    - hours = list(1, 2, last)
    - fair = k*hours
    - fee = m*hours + c
    - offer = j*hours - list(0, 0, c)
    - right = if(turn = 0, "A", if(turn = 1, "B", "C"))
    conditions: ['j != k']
    task:
      observables:
      - parents: spot_proportion
        difficulty: medium
        question:
          type: choice
          prompt: |
            The table shows the cost in euros to hire a [[thing]]. In which shop is the cost proportional to the time?

            | Hours | [[join(hours, " | ")]] |
            |---|---|---|---|
            | Shop A | [[join(if(turn = 0, fair, if(turn = 1, offer, fee)), " | ")]] |
            | Shop B | [[join(if(turn = 0, fee, if(turn = 1, fair, offer)), " | ")]] |
            | Shop C | [[join(if(turn = 0, offer, if(turn = 1, fee, fair)), " | ")]] |
          options: [Shop A, Shop B, Shop C]
          shuffle: no
          key: Shop [[right]]
          hint: Divide each cost by its number of hours.
          solution: |
            In shop [[right]], $[[k]] \div 1$, $[[2*k]] \div 2$ and $[[last*k]] \div [[last]]$ all equal [[k]].

            It always costs €[[k]] per hour. In the other shops, the cost per hour changes.
    misconceptions:
    - name: takes any steady rise for proportion
      answer: Shop [[if(turn = 0, "B", if(turn = 1, "C", "A"))]]
      feedback: That cost rises steadily, but 2 hours do not cost twice as much as 1 hour.
    - name: checks only the first two pairs
      answer: Shop [[if(turn = 0, "C", if(turn = 1, "A", "B"))]]
      feedback: The first two costs fit. But [[last]] hours do not cost [[last]] times as much as 1 hour.

- id: spot_proportion_mend
  name: Correct the value that breaks a proportion
  template:
    count: 10
    variables:
    - k in 1.5, 2.5, 3, 3.5, 4, 6, 7
    - a in 2, 4
    - gaps = list(0, 2, 6, 8)
    - xs = gaps + a
    - at in 2..4
    - slip in -2, -1, 1, 2
    - ys = k*xs + slip*list(0, at = 2, at = 3, at = 4)
    - x = item(xs, at)
    task:
      observables:
      - parents: spot_proportion
        difficulty: hard
        question:
          type: number
          prompt: |
            $y$ should be proportional to $x$, but one value of $y$ is wrong. What should that value be?

            | $x$ | [[join(xs, " | ")]] |
            |---|---|---|---|---|
            | $y$ | [[join(ys, " | ")]] |
          key: '[[k*x]]'
          hint: Work out $y \div x$ for each pair. Which one is different?
          solution: |
            $y \div x = [[k : decimal]]$ for every pair except the one with $x = [[x]]$.

            There $y$ should be $[[k : decimal]] \times [[x]] = [[k*x]]$, not [[k*x + slip]].
    misconceptions:
    - name: spots the error but does not correct it
      answer: '[[k*x + slip]]'
      feedback: Yes, that is the value that does not fit. Now work out what it should be.
    - name: stops at the unit rate
      answer: '[[k : decimal]]'
      feedback: That is $y \div x$ for the pairs that fit. Use it to correct the other pair.
    - name: expects equal steps when x has unequal steps
      answer: '[[k*(a + 4)]]'
      when: at = 3
      feedback: The values of $x$ do not go up in equal steps, so $y$ will not either. Use $y \div x$.

- id: proportion_equations_constant
  name: The constant from a table
  template:
    count: 10
    variables: ['k in 3..12', 'a in 2..4', 'gap in 2, 3', 'xs = sequence(a, gap, 3)']
    task:
      observables:
      - parents: proportion_equations
        difficulty: easy
        question:
          type: number
          prompt: |
            In this table, $y = kx$ for every pair. Find $k$, the constant of proportionality.

            | $x$ | [[join(xs, " | ")]] |
            |---|---|---|---|
            | $y$ | [[join(k*xs, " | ")]] |
          key: '[[k]]'
          hint: What do you multiply each $x$ by to get its $y$?
          solution: |
            $k = y \div x = [[k*a]] \div [[a]] = [[k]]$

            Check with the next pair: $[[k]] \times [[a + gap]] = [[k*(a + gap)]]$.
    misconceptions:
    - name: divides the wrong way round
      answer: '[[1/k : number]]'
      feedback: That is $x \div y$. To find $k$, divide $y$ by $x$.
    - name: takes the step in y for the rate
      answer: '[[k*gap]]'
      feedback: That is how much $y$ rises when $x$ rises by [[gap]]. Divide a value of $y$ by its $x$.
    - name: subtracts instead of dividing
      answer: '[[k*a - a]]'
      feedback: $kx$ means $k$ times $x$. Divide to find $k$.

- id: proportion_equations_write
  name: Write the equation for a story
  template:
    count: 10
    variables:
    - goods, unit, units from cloth, m, metres | cherries, kg, kilograms | oil, litres, litres | chain, m, metres
    - k in 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8
    - a in 2, 4, 6, 8
    conditions: ['k != a']
    task:
      observables:
      - parents: proportion_equations
        difficulty: medium
        question:
          type: expression
          prompt: |
            The cost of [[goods]] is proportional to the amount. You pay €[[k*a]] for [[a]] [[unit]].

            The cost of $x$ [[units]] is $y$ euros. Write an equation for $y$ in terms of $x$.
          key: 'y = [[k : decimal]]x'
          hint: Find the cost when $x$ is 1.
          solution: |
            The unit price is $€[[k*a]] \div [[a]] = €[[k : money]]$. Multiply it by the number of [[units]].

            $y = [[k : decimal]]x$
    misconceptions:
    - name: divides the wrong way round
      answer: 'y = x/[[k : decimal]]'
      feedback: Try $x = [[a]]$. Your equation does not give [[k*a]]. Divide the cost by the amount.
    - name: adds instead of multiplying to scale
      answer: y = x + [[k*a - a]]
      feedback: That works only when $x = [[a]]$. In a proportion you multiply $x$ by a number.
    - name: does not find the unit rate first
      answer: y = [[k*a]]x
      feedback: €[[k*a]] is the cost of [[a]] [[units]]. Find the cost of one.

- id: proportion_equations_back
  name: Find x from y
  template:
    count: 10
    variables:
    - top, bottom from 3, 2 | 5, 2 | 7, 2 | 3, 4 | 5, 4 | 2, 5 | 4, 5 | 6, 5
    - k = top/bottom
    - i in 2..4
    - j in 3..9
    conditions: ['j % i != 0', 'j > i', 'top*j != bottom*i']
    task:
      observables:
      - parents: proportion_equations
        difficulty: hard
        question:
          type: number
          prompt: |
            $y$ is proportional to $x$. When $x = [[bottom*i]]$, $y = [[top*i]]$.

            Find $x$ when $y = [[top*j]]$.
          key: '[[bottom*j]]'
          hint: Find $k$ in $y = kx$. Then put in the new value of $y$.
          solution: |
            $k = [[top*i]] \div [[bottom*i]] = [[k : tex]]$, so $y = [[k : tex]]x$.

            Now solve $[[top*j]] = [[k : tex]]x$.

            $x = [[top*j]] \div [[k : tex]] = [[bottom*j]]$
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[top*j + (bottom - top)*i]]'
      feedback: In a proportion the difference changes. It is $y \div x$ that stays the same.
    - name: multiplies instead of dividing
      answer: '[[top*j*k : decimal]]'
      feedback: That is $y$ when $x = [[top*j]]$. Here you know $y$, so divide by $k$.

- id: proportion_graphs_read
  name: Read a value from the graph
  template:
    count: 10
    variables:
    - goods, across, unit from cheese, Mass (kg), kg | cloth, Length (m), m | honey, Mass (kg), kg
    - s in 2, 3, 4, 5, 10
    - rise in 1, 2, 2
    - k = s*rise
    - a in 2..5
    - xs = sequence(0, 1, 6)
    conditions: ['k >= 4']
    task:
      observables:
      - parents: proportion_graphs
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            The graph shows the cost of [[goods]]. How much can you buy for €[[k*a]]?

            ```figure
            coordinates
            x from 0 to 5
            y from 0 to [[5*k]] step [[s]] labels [[s]]
            x title [[across]]
            y title Cost (€)
            segment [[pairs(xs, k*xs)]]
            ```
          key: '[[a]] [[unit]]'
          hint: Find €[[k*a]] on the cost axis. Go across to the line, then down.
          solution: |
            Go across from €[[k*a]] to the line, then down to [[a]].

            The point $([[a]], [[k*a]])$ shows that [[a]] [[unit]] cost €[[k*a]].
    misconceptions:
    - name: counts each step of a scale as 1
      answer: '[[2*a]]'
      when: rise = 2
      feedback: That is the number of squares up. Go across to the line, then read the number below.
    - name: gives the rate, not the amount
      answer: '[[k]]'
      feedback: €[[k]] is the unit price. Go across from €[[k*a]] to the line, then read the number below.

- id: proportion_graphs_rate
  name: The unit rate from the graph
  template:
    count: 10
    variables:
    - story, things, up from water flowing from a tap, litres, Water (litres) | a printer at work, pages, Pages | a machine filling jars, jars, Jars
    - a, b from 2, 3 | 4, 3 | 4, 5 | 5, 2 | 5, 3 | 5, 4 | 3, 2 | 3, 4 | 3, 5
    - s in 4, 6, 10, 15, 20
    - k = b*s/a
    conditions: ['k % 1 = 0', 'k <= 25']
    task:
      observables:
      - parents: proportion_graphs
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            The graph shows [[story]]. Find the rate in [[things]] per minute.

            ```figure
            coordinates
            x from 0 to 6
            y from 0 to [[6*s]] step [[s]] labels [[s]]
            x title Time (minutes)
            y title [[up]]
            line (0, 0) ([[a]], [[b*s]])
            point ([[a]], [[b*s]]) as P
            ```
          key: '[[k]]'
          hint: Read both numbers for P. Then find the amount for one minute.
          solution: |
            P shows [[b*s]] [[things]] in [[a]] minutes.

            $[[b*s]] \div [[a]] = [[k]]$ [[things]] per minute
    misconceptions:
    - name: takes the height of a point for the rate
      answer: '[[b*s]]'
      feedback: That is the amount in [[a]] minutes. Find the amount in one minute.
    - name: counts each step of a scale as 1
      answer: '[[b/a : number]]'
      feedback: Each square up stands for [[s]] [[things]]. Use the numbers on the axes.
    - name: divides the wrong way round
      answer: '[[1/k : number]]'
      feedback: For [[things]] per minute, divide the [[things]] by the minutes.

- id: proportion_graphs_two
  name: Compare two lines beyond the graph
  template:
    count: 10
    variables:
    - who, s from cyclists, 10 | ships, 20 | lorries, 40 | trains, 60
    - a, b from 2, 4 | 3, 6 | 2, 3 | 4, 6
    - c, d from 3, 3 | 4, 4 | 5, 4 | 5, 5
    - fast = b*s/a
    - slow = d*s/c
    - t in 7..9
    conditions: ['a != c', 'slow % 1 = 0']
    task:
      observables:
      - parents: proportion_graphs
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            Two [[who]], A and B, each keep a steady speed. How much further than B does A go in [[t]] hours?

            ```figure
            coordinates
            x from 0 to 6
            y from 0 to [[7*s]] step [[s]] labels [[s]]
            x title Time (hours)
            y title Distance (km)
            line (0, 0) ([[a]], [[b*s]])
            line (0, 0) ([[c]], [[d*s]])
            point ([[a]], [[b*s]]) as A
            point ([[c]], [[d*s]]) as B
            ```
          key: '[[(fast - slow)*t]] km'
          hint: Use the dot on each line to find its speed in km per hour.
          solution: |
            A: $[[b*s]] \div [[a]] = [[fast]]$ km per hour

            B: $[[d*s]] \div [[c]] = [[slow]]$ km per hour

            A goes [[fast - slow]] km further in each hour.

            $[[t]] \times [[fast - slow]] = [[(fast - slow)*t]]$ km
    misconceptions:
    - name: stops at the unit rate
      answer: '[[fast - slow]]'
      feedback: That is how much further A goes in one hour. Now find it for [[t]] hours.
    - name: takes the height of a point for the rate
      answer: '[[(b - d)*s*t]]'
      when: b > d
      feedback: The two dots are at different times. Divide each distance by its time first.
    - name: gives one amount, not the difference
      answer: '[[fast*t]]'
      feedback: That is how far A goes. Take away how far B goes.

- id: scale_drawings_map
  name: From a map to the real distance
  template:
    count: 10
    variables:
    - places from towns | lakes | castles | islands
    - k in 2, 4, 5, 10, 20, 25, 50
    - a in 3..12
    task:
      observables:
      - parents: scale_drawings
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: On a map, 1 cm stands for [[k]] km. Two [[places]] are [[a]] cm apart on the map. What is the real distance?
          key: '[[a*k]] km'
          hint: How far would 2 cm stand for? And 3 cm?
          solution: |
            Each centimetre stands for [[k]] km.

            $[[a]] \times [[k]] = [[a*k]]$ km
    misconceptions:
    - name: scales the wrong way
      answer: '[[a/k : decimal]]'
      feedback: Each of the [[a]] centimetres stands for [[k]] km, so multiply.
    - name: adds instead of multiplying to scale
      answer: '[[k + a - 1]]'
      feedback: Each extra centimetre adds [[k]] km, not 1 km. Multiply.

- id: scale_drawings_model
  name: From a real length to a model
  template:
    count: 10
    variables:
    - thing, low, high from bus, 9, 14 | boat, 6, 18 | plane, 20, 40 | bridge, 24, 45
    - k in 20, 25, 50, 200
    - m in low..high
    - a = 100*m/k
    conditions: ['a % 1 = 0', 'a <= 100', 'a >= 6']
    task:
      observables:
      - parents: scale_drawings
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: A [[thing]] is [[m]] m long. A model of it has the scale 1:[[k]]. How long is the model, in centimetres?
          key: '[[a]] cm'
          hint: 1 cm on the model stands for [[k]] cm. Write the real length in centimetres first.
          solution: |
            [[m]] m is [[100*m]] cm. The real [[thing]] is [[k]] times as long as the model.

            $[[100*m]] \div [[k]] = [[a]]$ cm
    misconceptions:
    - name: does not convert the units
      answer: '[[m/k : decimal]]'
      feedback: That is the model's length in metres. There are 100 cm in a metre.
    - name: scales the wrong way
      answer: '[[100*m*k]]'
      feedback: The model is smaller than the real [[thing]]. Divide by [[k]].

- id: scale_drawings_area
  name: The real area from a plan
  template:
    count: 10
    variables:
    - place from garden | hall | playground | car park
    - k in 2, 3, 4, 5, 10
    - w in 4..8
    - h in 2..w - 1
    conditions: ['w*h*k*k <= 600 or k = 10']
    task:
      observables:
      - parents: scale_drawings
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            On this plan of a [[place]], 1 cm stands for [[k]] m. Find the real area of the [[place]].

            ```figure
            rectangle
            width [[w]] cm
            height [[h]] cm
            ```
          key: '[[w*h*k*k]] m²'
          hint: Find the real length and the real width first.
          solution: |
            The real length is $[[w]] \times [[k]] = [[w*k]]$ m.

            The real width is $[[h]] \times [[k]] = [[h*k]]$ m.

            The area is $[[w*k]] \times [[h*k]] = [[w*h*k*k]]$ m².
    misconceptions:
    - name: scales an area like a length
      answer: '[[w*h*k]]'
      feedback: The length and the width both need scaling. Each 1 cm² on the plan stands for [[k*k]] m².
    - name: ignores the scale
      answer: '[[w*h]]'
      feedback: That is the area of the plan, in cm². Use the scale to find the real lengths.
    - name: finds the perimeter for the area
      answer: '[[2*(w + h)*k]]'
      feedback: That is the distance around the [[place]]. For the area, multiply the length by the width.
