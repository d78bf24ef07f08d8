# Line plots, frequency tables and histograms.
proficiencies:
- id: read_line_plots
  name: Read a line plot
  stage: 4
  part_of: statistics
  standard: 4.MD.B.4
  usually_requires: [add_like_fractions]
  claims: {yes: Can count and compare the values on a line plot.}
  lesson: |
    A line plot, or dot plot, has one dot for each thing. Here each dot is one ribbon.

    ```figure
    dot plot
    values 1/4, 2/4, 2/4, 2/4, 3/4, 3/4
    x from 0 to 1 step 1/4 labels 1/4
    x title Length (m)
    ```

    The pile at $\frac{2}{4}$ has 3 dots, so 3 ribbons are $\frac{2}{4}$ m long.

    The longest ribbon is $\frac{3}{4}$ m. The shortest is $\frac{1}{4}$ m. The difference is $\frac{3}{4} - \frac{1}{4} = \frac{2}{4}$ m.

- id: line_plots_with_fractions
  name: Solve line plot problems with fractions
  stage: 5
  part_of: statistics
  standard: 5.MD.B.2
  usually_requires: [read_line_plots, fraction_times_whole]
  claims: {yes: Can add and share out the fractions shown on a line plot.}
  lesson: |
    Each dot is one bag of rice. Every dot counts, even when two are in the same pile.

    ```figure
    dot plot
    values 1/4, 1/4, 3/4, 3/4
    x from 0 to 1 step 1/4 labels 1/4
    x title Mass (kg)
    ```

    The total is $\frac{1}{4} + \frac{1}{4} + \frac{3}{4} + \frac{3}{4} = \frac{8}{4}$ kg, which is 2 kg.

    Share it equally among the 4 bags. 8 quarters ÷ 4 = 2 quarters, so each bag gets $\frac{2}{4}$ kg.

- id: frequency_tables
  name: Use a frequency table
  stage: 6
  part_of: statistics
  standard: 6.SP.B.5
  usually_requires: [read_line_plots]
  claims: {yes: Can complete a frequency table and use it to find counts and totals.}
  lesson: |
    **Frequency** means how many times a value appears. Six pupils have 0, 2, 1, 2, 0 and 2 pets.

    | Pets | Frequency |
    |---|---|
    | 0 | 2 |
    | 1 | 1 |
    | 2 | 3 |

    To count the **pupils**, add the frequencies: $2 + 1 + 3 = 6$.

    To count the **pets**, multiply along each row: $0 \times 2 = 0$, $1 \times 1 = 1$ and $2 \times 3 = 6$. Then add, to get 7 pets.

- id: histograms
  name: Read a histogram
  stage: 6
  part_of: statistics
  standard: 6.SP.B.4
  usually_requires: [frequency_tables, meaning_of_percent]
  claims: {yes: Can read a histogram and combine its groups.}
  lesson: |
    A histogram puts numbers into groups of equal width. The height of a bar shows how many are in that group.

    ```figure
    histogram
    0–9: 4
    10–19: 10
    20–29: 6
    x title Minutes to get to school
    y title Pupils
    y from 0 to 12 step 2 labels 4
    ```

    Check the scale first. Here each step is 2 pupils.

    $4 + 10 = 14$ pupils take less than 20 minutes. There are 20 pupils in all, so that is $\frac{14}{20}$, or 70%.

task_models:
- id: read_line_plots_count
  name: Count the dots at one value
  template:
    count: 10
    variables:
    - one, many, verb, things from pupil, pupils, read, books | team, teams, scored, goals | nest, nests, have, eggs | child, children, found, shells
    - k in 2..6
    - n in 2..7
    - others in 14 - n draws of 1..5
    - data = list(sequence(k, 0, n), others + (others >= k))
    task:
      observables:
      - parents: read_line_plots
        difficulty: easy
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. How many [[many]] [[verb]] exactly [[k]] [[things]]?

            ```figure
            dot plot
            values [[data]]
            x from 0 to 7
            x title Number of [[things]]
            ```
          key: '[[n]]'
          form: whole_number
          hint: Find [[k]] on the line. Look at the pile of dots there.
          solution: The pile at [[k]] has [[n]] dots. So [[n]] [[many]] [[verb]] exactly [[k]] [[things]].
    misconceptions:
    - name: mixes up a value and its frequency
      answer: '[[k]]'
      feedback: That is the number of [[things]]. Count the dots in that pile to find the number of [[many]].
    - name: counts all the data
      answer: '14'
      feedback: That is all the [[many]]. Count only the dots in the pile at [[k]].

- id: read_line_plots_more
  name: Count the dots above or below a value
  template:
    count: 10
    variables:
    - one, many, verb, things from pupil, pupils, read, books | team, teams, scored, goals | nest, nests, have, eggs | child, children, found, shells
    - than, side, way from more, right, 1 | fewer, left, -1
    - data in 13 draws of 1..7
    - k in 3..5
    - n = sum(way * (data - k) > 0)
    - piles = sum(way * (distinct(data) - k) > 0)
    conditions: ['count(data, k) > 0', 'piles > 1']
    task:
      observables:
      - parents: read_line_plots
        difficulty: medium
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. How many [[many]] [[verb]] **[[than]] than** [[k]] [[things]]?

            ```figure
            dot plot
            values [[data]]
            x from 0 to 8
            x title Number of [[things]]
            ```
          key: '[[n]]'
          form: whole_number
          hint: Find [[k]] on the line. Which side of it shows [[than]] [[things]]?
          solution: Leave out the pile at [[k]]. Count every dot to the [[side]] of it. There are [[n]].
    misconceptions:
    - name: includes a boundary that is left out
      answer: '[[n + count(data, k)]]'
      feedback: '"[[than : capital]] than [[k]]" does not include [[k]]. Leave out that pile.'
    - name: counts the piles, not the dots
      answer: '[[piles]]'
      feedback: Each dot is one [[one]]. Count every dot in those piles.
    - name: counts the wrong side of the boundary
      answer: '[[13 - n - count(data, k)]]'
      feedback: For [[than]] than [[k]], look to the [[side]] of [[k]].

- id: read_line_plots_difference
  name: Difference between the greatest and least, in eighths
  template:
    count: 10
    variables:
    - one, measure, unit, more, most, least from ribbon, Length, m, longer, longest, shortest | parcel, Mass, kg, heavier, heaviest, lightest | plant, Height, m, taller, tallest, shortest
    - low in 1..3
    - high in 5..7
    - others in 6 draws of low..high
    task:
      observables:
      - parents: read_line_plots
        difficulty: hard
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. How much [[more]] is the [[most]] [[one]] than the [[least]]? Give a fraction.

            ```figure
            dot plot
            values [[list(low, high, others) / 8]]
            x from 0 to 1 step 1/8 labels 1/8
            x title [[measure]] ([[unit]])
            ```
          key: '[[high - low]]/8 [[unit]]'
          form: number
          hint: Read the numbers under the first dot and the last dot.
          solution: |
            The [[most]] is $\frac{[[high]]}{8}$ [[unit]]. The [[least]] is $\frac{[[low]]}{8}$ [[unit]].

            $\frac{[[high]]}{8} - \frac{[[low]]}{8} = \frac{[[high - low]]}{8}$ [[unit]]
    misconceptions:
    - name: gives the greatest value for the range
      answer: '[[high]]/8'
      feedback: That is the [[most]] [[one]]. Now take away the [[least]].
    - name: counts the marks instead of the steps
      answer: '[[high - low + 1]]/8'
      when: low > 1
      feedback: Count the jumps from the first dot to the last, not the marks.
    - name: adds the greatest and least values
      answer: '[[high + low]]/8'
      when: high + low != 8
      feedback: To find how much [[more]], subtract.

- id: line_plots_with_fractions_pile
  name: Total of one pile
  template:
    count: 10
    variables:
    - one, many, measure, unit, most from ribbon, ribbons, length, m, longest | parcel, parcels, mass, kg, heaviest | walk, walks, length, km, longest
    - k in 3, 5, 7
    - others in 5 draws of 1..k - 1
    - n in 2..5
    task:
      observables:
      - parents: line_plots_with_fractions
        difficulty: easy
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. Find the total [[measure]] of the [[many]] that are $\frac{[[k]]}{8}$ [[unit]] each. Give a fraction or a mixed number.

            ```figure
            dot plot
            values [[list(others, sequence(k, 0, n)) / 8]]
            x from 0 to 1 step 1/8 labels 1/8
            x title [[measure : capital]] ([[unit]])
            ```
          key: '[[n*k]]/8 [[unit]]'
          hint: How many dots are in the pile at $\frac{[[k]]}{8}$? Each one is worth $\frac{[[k]]}{8}$ [[unit]].
          solution: |
            There are [[n]] dots in the pile at $\frac{[[k]]}{8}$.

            $[[n]] \times \frac{[[k]]}{8} = \frac{[[n*k]]}{8}$ [[unit]]
    misconceptions:
    - name: counts the data instead of adding the values
      answer: '[[n]]'
      feedback: That is the number of [[many]]. Each one is $\frac{[[k]]}{8}$ [[unit]], so multiply.
    - name: counts each value only once
      answer: '[[k]]/8'
      feedback: That is the [[measure]] of just one [[one]]. There are [[n]] of them, so you need [[n]] times as many eighths.

- id: line_plots_with_fractions_total
  name: Total of all the dots
  template:
    count: 10
    variables:
    - one, many, measure, unit from ribbon, ribbons, length, m | parcel, parcels, mass, kg | walk, walks, length, km
    - a in 1..5
    - b in 1..4
    - c in 2..4
    - n = a + b + c
    - data = list(sequence(1, 0, a), sequence(2, 0, b), sequence(3, 0, c))
    conditions: ['sum(data) % 4 != 0']
    task:
      observables:
      - parents: line_plots_with_fractions
        difficulty: medium
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. Find the total [[measure]] of all the [[many]]. Give a fraction or a mixed number.

            ```figure
            dot plot
            values [[data / 4]]
            x from 0 to 1 step 1/4 labels 1/4
            x title [[measure : capital]] ([[unit]])
            ```
          key: '[[sum(data)/4 : mixed]] [[unit]]'
          form: number
          hint: Find the total of each pile, in quarters. Then add.
          solution: |
            The piles make $[[a]] \times \frac{1}{4}$, $[[b]] \times \frac{2}{4}$ and $[[c]] \times \frac{3}{4}$.

            $\frac{[[a]]}{4} + \frac{[[2*b]]}{4} + \frac{[[3*c]]}{4} = \frac{[[sum(data)]]}{4} = [[sum(data)/4 : mixed_tex]]$ [[unit]]
    misconceptions:
    - name: counts each value only once
      answer: 6/4
      feedback: Each dot is one [[one]]. Add a fraction for every dot, not for every pile.
    - name: counts the data instead of adding the values
      answer: '[[n]]'
      feedback: That is the number of [[many]]. Add up their values.
    - name: adds the denominators
      answer: '[[sum(data)]]/[[4*n]]'
      feedback: Quarters added to quarters are still quarters. Keep the denominator 4.

- id: line_plots_with_fractions_share
  name: Share the total equally
  template:
    count: 10
    variables:
    - food from rice | flour | sugar | sand
    - n in 4, 5
    - m in 2..6
    - others in n - 1 draws of 1..7
    - last = n*m - sum(others)
    - data = sorted(others, last)
    - piles = count(distinct(data))
    conditions: ['last > 0', 'last < 8', 'piles < n', 'piles > 2', 'median(data) != m']
    task:
      observables:
      - parents: line_plots_with_fractions
        difficulty: hard
        question:
          type: number
          prompt: |
            Each dot is one bag of [[food]]. All the [[food]] is shared equally among these bags. How much is in each bag now? Give a fraction.

            ```figure
            dot plot
            values [[data / 8]]
            x from 0 to 1 step 1/8 labels 1/8
            x title Mass (kg)
            ```
          key: '[[m]]/8 kg'
          form: number
          hint: Find the total in eighths. How many bags share it?
          solution: |
            Add the eighths: [[join(data, " + ")]] = [[n*m]].

            There are [[n]] bags, and $[[n*m]] \div [[n]] = [[m]]$.

            Each bag has [[m]] eighths, or $\frac{[[m]]}{8}$ kg.
    misconceptions:
    - name: stops at the total
      answer: '[[n*m]]/8'
      feedback: That is all the [[food]]. Now share it among the bags.
    - name: divides by the number of different values
      answer: '[[n*m/8/piles]]'
      feedback: Each dot is a bag. Divide by the number of dots, not the number of piles.

- id: frequency_tables_group
  name: Complete a frequency table
  template:
    count: 10
    variables:
    - things, heading from quiz scores, Score | ages, Age | journey times, Minutes
    - low in 10, 15, 20
    - data in 10 draws of low - 5..low + 9
    - below = sum(data < low)
    - above = sum(data > low + 4)
    - n = 10 - below - above
    - edges = count(data, low) + count(data, low + 4)
    conditions: ['n > 2', 'edges > 0', 'edges < n', 'below > 0', 'above > 0']
    task:
      observables:
      - parents: frequency_tables
        difficulty: easy
        question:
          type: number
          prompt: |
            Here are some [[things]]. Find the missing frequency.

            [[data]]

            | [[heading]] | Frequency |
            |---|---|
            | [[low - 5]] to [[low - 1]] | [[below]] |
            | [[low]] to [[low + 4]] | ? |
            | [[low + 5]] to [[low + 9]] | [[above]] |
          key: '[[n]]'
          form: whole_number
          hint: The frequency is how many of the numbers belong in the group.
          solution: |
            In order, the numbers are [[sorted(data)]].

            Count those from [[low]] to [[low + 4]], including both ends. There are [[n]].
    misconceptions:
    - name: leaves out a boundary that is included
      answer: '[[n - edges]]'
      feedback: The group includes [[low]] and [[low + 4]]. Count those too.
    - name: counts each value only once
      answer: '[[sum(abs(distinct(data) - low - 2) <= 2)]]'
      when: sum(abs(distinct(data) - low - 2) <= 2) < n
      feedback: If a number appears again, count it again.
    - name: counts all the data
      answer: '10'
      feedback: That is all the numbers. Count only those from [[low]] to [[low + 4]].

- id: frequency_tables_least
  name: Count the values that are at least a number
  template:
    count: 10
    variables:
    - many, verb, things from pupils, have, pets | teams, scored, goals | pupils, read, books | families, have, bikes
    - f in 5 draws of 1..9
    - k in 2, 3
    - n = sum(f * (sequence(0, 1, 5) >= k))
    task:
      observables:
      - parents: frequency_tables
        difficulty: medium
        question:
          type: number
          prompt: |
            How many [[many]] [[verb]] **at least** [[k]] [[things]]?

            | [[things : capital]] | Frequency |
            |---|---|
            | 0 | [[item(f, 1)]] |
            | 1 | [[item(f, 2)]] |
            | 2 | [[item(f, 3)]] |
            | 3 | [[item(f, 4)]] |
            | 4 | [[item(f, 5)]] |
          key: '[[n]]'
          form: whole_number
          hint: '"At least [[k]]" means [[k]] or more. Which rows do you need?'
          solution: |
            Add the frequencies for [[k]] [[things]] or more.

            [[join(if(k = 2, list(item(f, 3), item(f, 4), item(f, 5)), list(item(f, 4), item(f, 5))), " + ")]] = [[n]]
    misconceptions:
    - name: leaves out a boundary that is included
      answer: '[[n - item(f, k + 1)]]'
      feedback: '"At least [[k]]" includes [[k]]. Add that row too.'
    - name: uses only one of the groups
      answer: '[[item(f, k + 1)]]'
      feedback: That is exactly [[k]] [[things]]. Add the rows for more than [[k]] too.
    - name: counts the wrong side of the boundary
      answer: '[[sum(f) - n + item(f, k + 1)]]'
      feedback: That is [[k]] or fewer. "At least [[k]]" means [[k]] or more.

- id: frequency_tables_total
  name: Find the total from a frequency table
  template:
    count: 10
    variables:
    - one, many, things, ask from pupil, pupils, pets, do they have | team, teams, goals, did they score | pupil, pupils, books, did they read | family, families, bikes, do they have
    - f in 4 draws of 2..8
    - products = f * sequence(0, 1, 4)
    task:
      observables:
      - parents: frequency_tables
        difficulty: hard
        question:
          type: number
          prompt: |
            The table shows the number of [[things]] for some [[many]]. How many **[[things]]** [[ask]] altogether?

            | [[things : capital]] | Frequency |
            |---|---|
            | 0 | [[item(f, 1)]] |
            | 1 | [[item(f, 2)]] |
            | 2 | [[item(f, 3)]] |
            | 3 | [[item(f, 4)]] |
          key: '[[sum(products)]]'
          form: whole_number
          hint: The last row shows [[item(f, 4)]] [[many]] with 3 [[things]] each. How many [[things]] is that?
          solution: |
            Multiply along each row: $0 \times [[item(f, 1)]]$, $1 \times [[item(f, 2)]]$, $2 \times [[item(f, 3)]]$ and $3 \times [[item(f, 4)]]$.

            [[join(products, " + ")]] = [[sum(products)]] [[things]]
    misconceptions:
    - name: counts the data instead of adding the values
      answer: '[[sum(f)]]'
      feedback: That is the number of [[many]]. To count the [[things]], multiply along each row first.
    - name: counts each value only once
      answer: '6'
      feedback: Each row stands for more than one [[one]]. Multiply each value by its frequency.
    - name: thinks multiplying by 0 changes nothing
      answer: '[[sum(products) + item(f, 1)]]'
      feedback: The [[many]] with 0 [[things]] add nothing to the total.

- id: histograms_bar
  name: Read one bar
  template:
    count: 10
    variables:
    - many, verb, unit, title from pupils, read for, minutes, Reading time (minutes) | plants, have a height of, cm, Height (cm) | dogs, have a mass of, kg, Mass (kg)
    - f in 4 different draws of 2..18 step 2
    - k in 1..4
    - n = item(f, k)
    conditions: ['n != 10']
    task:
      observables:
      - parents: histograms
        difficulty: easy
        question:
          type: number
          prompt: |
            How many [[many]] [[verb]] [[10*k - 10]] to [[10*k - 1]] [[unit]]?

            ```figure
            histogram
            0–9: [[item(f, 1)]]
            10–19: [[item(f, 2)]]
            20–29: [[item(f, 3)]]
            30–39: [[item(f, 4)]]
            x title [[title]]
            y title [[many : capital]]
            y from 0 to 20 step 2 labels 10
            ```
          key: '[[n]]'
          form: whole_number
          hint: Find the bar. Then work out what one step on the scale is worth.
          solution: |
            5 steps make 10, so each step is 2 [[many]].

            The bar for [[10*k - 10]]–[[10*k - 1]] is [[n/2]] [[plural(n/2, "step", "steps")]] high. $[[n/2]] \times 2 = [[n]]$
    misconceptions:
    - name: counts each step of a scale as 1
      answer: '[[if(n > 10, 10 + (n - 10)/2, n/2)]]'
      feedback: There are 5 steps from 0 to 10, so each step is worth 2.
    - name: counts all the data
      answer: '[[sum(f)]]'
      feedback: That is all the [[many]]. Read only the bar for [[10*k - 10]]–[[10*k - 1]].

- id: histograms_groups
  name: Add two or three bars
  template:
    count: 10
    variables:
    - many, verb, unit, title from pupils, read for, minutes, Reading time (minutes) | plants, have a height of, cm, Height (cm) | dogs, have a mass of, kg, Mass (kg)
    - f in 5 draws of 1..10
    - k in 2, 3
    - below in 0, 1
    - used = if(below, if(k = 2, list(item(f, 1), item(f, 2)), list(item(f, 1), item(f, 2), item(f, 3))), if(k = 2, list(item(f, 3), item(f, 4), item(f, 5)), list(item(f, 4), item(f, 5))))
    - n = sum(used)
    task:
      observables:
      - parents: histograms
        difficulty: medium
        question:
          type: number
          prompt: |
            How many [[many]] [[verb]] [[if(below, "less than ", "")]][[10*k]] [[unit]][[if(below, "", " or more")]]?

            ```figure
            histogram
            0–9: [[item(f, 1)]]
            10–19: [[item(f, 2)]]
            20–29: [[item(f, 3)]]
            30–39: [[item(f, 4)]]
            40–49: [[item(f, 5)]]
            x title [[title]]
            y title [[many : capital]]
            y from 0 to 10 labels 2
            ```
          key: '[[n]]'
          form: whole_number
          hint: You need more than one bar. Which groups fit the question?
          solution: |
            Add the heights of the [[if(below, "first", "last")]] [[count(used) : words]] bars.

            [[join(used, " + ")]] = [[n]]
    misconceptions:
    - name: uses only one of the groups
      answer: '[[item(f, k + 1 - below)]]'
      feedback: That is only one bar. Add all the bars that fit the question.
    - name: counts the wrong side of the boundary
      answer: '[[sum(f) - n]]'
      feedback: Those are the other [[many]]. Use the bars on the [[if(below, "left", "right")]].
    - name: includes a boundary that is left out
      answer: '[[n + item(f, k + 1)]]'
      when: below
      feedback: The group [[10*k]]–[[10*k + 9]] is not less than [[10*k]]. Leave that bar out.

- id: histograms_percent
  name: Find a percentage from a histogram
  template:
    count: 10
    variables:
    - many, verb, unit, title from pupils, read for, minutes, Reading time (minutes) | plants, have a height of, cm, Height (cm) | dogs, have a mass of, kg, Mass (kg)
    - total in 20, 25
    - part in total/5..4*total/5
    - a in max(1, part - 10)..part/2
    - b = part - a
    - d in max(1, total - part - 10)..(total - part)/2
    - c = total - part - d
    task:
      observables:
      - parents: histograms
        difficulty: hard
        question:
          type: number
          prompt: |
            What **percentage** of the [[many]] [[verb]] less than 20 [[unit]]?

            ```figure
            histogram
            0–9: [[a]]
            10–19: [[b]]
            20–29: [[c]]
            30–39: [[d]]
            x title [[title]]
            y title [[many : capital]]
            y from 0 to 10 labels 2
            ```
          key: '[[100*(a + b)/total]]%'
          form: whole_number
          hint: First find how many [[many]] there are in all.
          solution: |
            In all there are $[[a]] + [[b]] + [[c]] + [[d]] = [[total]]$ [[many]].

            The first two bars show $[[a]] + [[b]] = [[a + b]]$.

            $\frac{[[a + b]]}{[[total]]} = \frac{[[100*(a + b)/total]]}{100} = [[100*(a + b)/total]]\%$
    misconceptions:
    - name: gives the count for the percentage
      answer: '[[a + b]]'
      feedback: That is the number of [[many]]. Write it as a fraction of all the [[many]], then as a percentage.
    - name: uses only one of the groups
      answer: '[[100*b/total]]'
      feedback: The group 0–9 is less than 20 too. Use both bars.
    - name: counts the bars, not their heights
      answer: '50'
      feedback: It is half of the bars, but the bars have different heights. Count the [[many]].
