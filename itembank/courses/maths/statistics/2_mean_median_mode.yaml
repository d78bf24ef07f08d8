# The mean, the median, the mode and the range.
proficiencies:
- id: mean
  name: Find the mean
  stage: 6
  part_of: statistics
  standard: 6.SP.B.5
  usually_requires: [divide_by_digit, fraction_as_division]
  claims: {yes: 'Can find the mean, and use it to find a missing value.'}
  lesson: |
    The **mean** is what each would get if the total were shared equally.

    Find the mean of 7, 0, 4 and 9.

    1. Add the values: $7 + 0 + 4 + 9 = 20$.
    2. Count them. There are 4, as 0 counts too.
    3. Divide: $20 \div 4 = 5$.

    You can work backwards too. If 4 values have a mean of 5, their total is $4 \times 5 = 20$.

- id: median
  name: Find the median
  stage: 6
  part_of: statistics
  standard: 6.SP.B.5
  usually_requires: [compare_whole, read_line_plots]
  claims: {yes: Can find the median of a list or a dot plot.}
  lesson: |
    The **median** is the middle value, once the values are in order.

    Put 8, 3, 12, 5, 4 in order:

    3, 4, **5**, 8, 12

    The median is 5.

    If two values are in the middle, go halfway between them.

    3, 4, **5**, **8**, 12, 15

    The median is $(5 + 8) \div 2 = 6.5$.

- id: mode_and_range
  name: Find the mode and the range
  stage: 6
  part_of: statistics
  standard: 6.SP.B.5
  usually_requires: [frequency_tables, subtract_whole]
  claims: {yes: Can find the mode and the range of a set of data.}
  lesson: |
    The **mode** is the value that appears most often.

    The **range** is the greatest value minus the least. It shows how spread out the values are.

    Put 6, 11, 4, 6, 9 in order:

    4, **6**, **6**, 9, 11

    The mode is 6. The range is $11 - 4 = 7$.

    In a frequency table, the mode is the value with the highest frequency.

task_models:
- id: mean_list
  name: Mean of a short list
  template:
    count: 10
    variables:
    - n in 3, 4
    - m in 4..9
    - others in n - 1 different draws of 1..12
    - last = n*m - sum(others)
    - data = list(others, last)
    conditions: ['last > 0', 'last < 15']
    task:
      observables:
      - parents: mean
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the mean of these numbers.

            [[data]]
          key: '[[m]]'
          form: whole_number
          hint: Find the total. Then share it equally.
          solution: |
            The total is [[join(data, " + ")]] = [[n*m]].

            There are [[n]] numbers, so the mean is $[[n*m]] \div [[n]] = [[m]]$.
    misconceptions:
    - name: stops at the total
      answer: '[[n*m]]'
      feedback: That is the total. Now divide by how many numbers there are.
    - name: finds the median for the mean
      answer: '[[median(data) : decimal]]'
      feedback: That is the median. For the mean, add the numbers and divide.
    - name: always divides the total by 2
      answer: '[[n*m/2 : decimal]]'
      feedback: There are [[n]] numbers, so divide by [[n]].

- id: mean_zero
  name: Mean of a table with a zero
  template:
    count: 10
    variables:
    - story, things from goals a team scored, Goals | eggs some hens laid, Eggs | fish a boy caught, Fish | buses were late, Late buses
    - others in 5 draws of 1..9
    - day in 1..5
    - data = others * (abs(sequence(1, 1, 5) - day) > 0)
    - total = sum(data)
    conditions: ['total % 5 != 0', 'abs(median(data) - total/5) > 1']
    task:
      observables:
      - parents: mean
        difficulty: medium
        question:
          type: number
          prompt: |
            The table shows how many [[story]] on each of five days. Find the mean number per day. Do not round.

            | Day | [[things]] |
            |---|---|
            | Monday | [[item(data, 1)]] |
            | Tuesday | [[item(data, 2)]] |
            | Wednesday | [[item(data, 3)]] |
            | Thursday | [[item(data, 4)]] |
            | Friday | [[item(data, 5)]] |
          key: '[[total/5 : decimal]]'
          hint: Share the total equally among all the days.
          solution: |
            The total is [[join(data, " + ")]] = [[total]].

            There are 5 days, so the mean is $[[total]] \div 5 = [[total/5 : decimal]]$.
    misconceptions:
    - name: leaves out zeros when counting the values
      answer: '[[total/4 : decimal]]'
      feedback: The day with 0 is still a day. Divide by 5.
    - name: stops at the total
      answer: '[[total]]'
      feedback: That is the total. Now divide by the number of days.
    - name: finds the median for the mean
      answer: '[[median(data)]]'
      feedback: That is the median. For the mean, add the numbers and divide. A mean need not be whole.

- id: mean_missing
  name: Find a missing value from the mean
  template:
    count: 10
    variables:
    - who from Amara | Luis | Mei | Omar | Sofia | Kenji
    - n in 4, 5
    - m in 8..15
    - known in n - 1 different draws of m - 5..m + 4
    - last = n*m - sum(known)
    conditions: ['last > 2', 'last <= 20', 'last != m', 'mean(known) % 0.5 = 0']
    task:
      observables:
      - parents: mean
        difficulty: hard
        question:
          type: number
          prompt: |
            [[who]] plays [[n : words]] games. The mean score is [[m]]. Here are the first [[n - 1 : words]] scores.

            [[known]]

            What is the last score?
          key: '[[last]]'
          form: whole_number
          hint: 'Use the mean to find the total of all [[n : words]] scores.'
          solution: |
            All [[n : words]] scores add up to $[[n]] \times [[m]] = [[n*m]]$.

            So far, [[join(known, " + ")]] = [[sum(known)]].

            The last score is $[[n*m]] - [[sum(known)]] = [[last]]$.
    misconceptions:
    - name: takes the mean for the missing value
      answer: '[[m]]'
      feedback: A score need not equal the mean. Find the total of all the scores first.
    - name: stops at the total
      answer: '[[n*m]]'
      feedback: That is the total of all the scores. Take away the ones that you know.
    - name: finds the mean of the known values
      answer: '[[mean(known) : decimal]]'
      feedback: 'That is the mean of the first [[n - 1 : words]]. The last score must bring the mean to [[m]].'

- id: median_odd
  name: Median of five or seven numbers
  template:
    count: 10
    variables:
    - n in 5, 5, 7
    - data in n different draws of 1..25
    task:
      observables:
      - parents: median
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the median of these numbers.

            [[data]]
          key: '[[median(data)]]'
          form: whole_number
          hint: Put the numbers in order first.
          solution: |
            In order, they are [[sorted(data)]].

            The middle one is [[median(data)]].
    misconceptions:
    - name: does not put the values in order
      answer: '[[item(data, (n + 1)/2)]]'
      feedback: That is the middle of the list as it is written. Put the numbers in order first.
    - name: finds the mean for the median
      answer: '[[mean(data) : decimal]]'
      when: n = 5
      feedback: That is the mean. The median is the middle value in order.
    - name: finds the range for the median
      answer: '[[range(data)]]'
      feedback: That is the range. The median is the middle value in order.

- id: median_even
  name: Median of six measurements
  template:
    count: 10
    variables:
    - things, measure, unit from plants, heights, cm | dogs, masses, kg | bike rides, lengths, km | trees, heights, m
    - data in 6 different draws of 5..30
    - low = item(sorted(data), 3)
    - high = item(sorted(data), 4)
    task:
      observables:
      - parents: median
        difficulty: medium
        question:
          type: number
          prompt: |
            Here are the [[measure]] of six [[things]], in [[unit]]. Find the median.

            [[data]]
          key: '[[median(data) : decimal]] [[unit]]'
          hint: Put the numbers in order. There are two in the middle.
          solution: |
            In order, they are [[sorted(data)]].

            The middle two are [[low]] and [[high]].

            Halfway is $([[low]] + [[high]]) \div 2 = [[median(data) : decimal]]$ [[unit]].
    misconceptions:
    - name: does not put the values in order
      answer: '[[mean(item(data, 3), item(data, 4)) : decimal]]'
      feedback: You used the middle of the list as it is written. Put the numbers in order first.
    - name: takes the lower of the two middle values
      answer: '[[low]]'
      feedback: '[[low]] and [[high]] are both in the middle. Go halfway between them.'
    - name: takes the higher of the two middle values
      answer: '[[high]]'
      feedback: '[[low]] and [[high]] are both in the middle. Go halfway between them.'

- id: median_dots
  name: Median of a dot plot
  template:
    count: 10
    variables:
    - one, things from pupil, books read | match, goals | nest, eggs | child, shells found
    - n in 11, 13, 15
    - lean in 0, 1
    - drawn in n draws of 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7
    - data = if(lean, 8 - drawn, drawn)
    conditions: ['median(data) != (n + 1)/2']
    task:
      observables:
      - parents: median
        difficulty: hard
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. Find the median number of [[things]].

            ```figure
            dot plot
            values [[data]]
            x from 0 to 8
            x title Number of [[things]]
            ```
          key: '[[median(data)]]'
          form: whole_number
          hint: Count the dots. Which dot is in the middle, counting from the left?
          solution: |
            There are [[n]] dots, so the middle one is the [[(n + 1)/2 : ordinal]].

            In order, they are [[sorted(data)]].

            The [[(n + 1)/2 : ordinal]] is [[median(data)]].
    misconceptions:
    - name: takes the middle of the axis
      answer: '4'
      feedback: That is the middle of the line. Find the middle dot.
    - name: finds the mode for the median
      answer: '[[mode(data)]]'
      feedback: That is the tallest pile, the mode. Count along to the middle dot.
    - name: gives the position instead of the value
      answer: '[[(n + 1)/2]]'
      when: mode(data) != (n + 1)/2
      feedback: 'The [[(n + 1)/2 : ordinal]] dot is the middle one. Now read the number under it.'

- id: mode_and_range_mode
  name: Mode of a list
  template:
    count: 10
    variables:
    - low in 4..12
    - data in 8 draws of low..low + 5
    - often = count(data, mode(data))
    conditions: ['often = 3']
    task:
      observables:
      - parents: mode_and_range
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the mode of these numbers.

            [[data]]
          key: '[[mode(data)]]'
          form: whole_number
          hint: Count how many times each number appears.
          solution: |
            In order, they are [[sorted(data)]].

            [[mode(data)]] appears [[often]] times, more than any other. It is the mode.
    misconceptions:
    - name: mixes up a value and its frequency
      answer: '[[often]]'
      feedback: That is how many times it appears. The mode is the number itself.
    - name: takes the greatest value for the mode
      answer: '[[max(data)]]'
      when: max(data) != mode(data)
      feedback: That is the greatest number. The mode is the most common one.
    - name: finds the median for the mode
      answer: '[[median(data) : decimal]]'
      when: median(data) != mode(data)
      feedback: That is the median. The mode is the most common number.

- id: mode_and_range_range
  name: Range of some measurements
  template:
    count: 10
    variables:
    - things, measure, unit from plants, heights, cm | dogs, masses, kg | bike rides, lengths, km | trees, heights, m
    - data in 6 different draws of 8..45
    task:
      observables:
      - parents: mode_and_range
        difficulty: medium
        question:
          type: number
          prompt: |
            Here are the [[measure]] of six [[things]], in [[unit]]. Find the range. Give one number.

            [[data]]
          key: '[[range(data)]] [[unit]]'
          form: whole_number
          hint: Look for the greatest value and the least value.
          solution: |
            The greatest is [[max(data)]] and the least is [[min(data)]].

            The range is $[[max(data)]] - [[min(data)]] = [[range(data)]]$ [[unit]].
    misconceptions:
    - name: gives the greatest value for the range
      answer: '[[max(data)]]'
      feedback: That is the greatest value. Now take away the least.
    - name: does not put the values in order
      answer: '[[abs(item(data, 6) - item(data, 1))]]'
      feedback: You used the first and the last in the list. Use the greatest and the least.
    - name: adds the greatest and least values
      answer: '[[max(data) + min(data)]]'
      feedback: The range is the gap between them, so subtract.

- id: mode_and_range_table
  name: Mode of a frequency table
  template:
    count: 10
    variables:
    - heading, low from Shoe size, 34 | Age, 11 | Quiz score, 16 | Lengths swum, 12
    - f in 5 different draws of 1..10
    - top = low - 1 + position(f, max(f))
    task:
      observables:
      - parents: mode_and_range
        difficulty: medium
        question:
          type: number
          prompt: |
            Find the mode.

            | [[heading]] | Frequency |
            |---|---|
            | [[low]] | [[item(f, 1)]] |
            | [[low + 1]] | [[item(f, 2)]] |
            | [[low + 2]] | [[item(f, 3)]] |
            | [[low + 3]] | [[item(f, 4)]] |
            | [[low + 4]] | [[item(f, 5)]] |
          key: '[[top]]'
          form: whole_number
          hint: The frequency tells you how many times each value appears.
          solution: The highest frequency is [[max(f)]]. It belongs to the value [[top]], so the mode is [[top]].
    misconceptions:
    - name: mixes up a value and its frequency
      answer: '[[max(f)]]'
      feedback: That is the highest frequency. The mode is the value that has that frequency.
    - name: takes the greatest value for the mode
      answer: '[[low + 4]]'
      when: top != low + 4
      feedback: That is the greatest value. The mode is the most common one.

- id: mode_and_range_missing
  name: Find a missing value from the range
  template:
    count: 10
    variables:
    - end, other, way from least, greatest, -1 | greatest, least, 1
    - known in 4 different draws of 20..36
    - r in range(known) + 2..19
    - start = if(way > 0, min(known), max(known))
    - near = if(way > 0, max(known), min(known))
    task:
      observables:
      - parents: mode_and_range
        difficulty: hard
        question:
          type: number
          prompt: |
            Five numbers have a range of [[r]]. Here are four of them.

            [[known]]

            The missing number is the **[[end]]** of the five. What is it?
          key: '[[start + way*r]]'
          form: whole_number
          hint: The range is the gap between the least and the greatest. Which of those two do you know?
          solution: |
            The [[other]] number is [[start]]. The [[end]] is [[r]] [[if(way > 0, "more", "less")]].

            $[[start]] [[if(way > 0, "+", "-")]] [[r]] = [[start + way*r]]$
    misconceptions:
    - name: measures the range from the wrong value
      answer: '[[near + way*r]]'
      feedback: The range goes all the way from the least to the greatest. Start at the [[other]] number, [[start]].
    - name: finds the range of the known values
      answer: '[[range(known)]]'
      feedback: That is the range of only four of the numbers. All five have a range of [[r]].
