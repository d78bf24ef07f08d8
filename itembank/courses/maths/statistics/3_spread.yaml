# Quartiles, box plots and the mean absolute deviation.
proficiencies:
- id: quartiles
  name: Find quartiles
  stage: 6
  part_of: statistics
  standard: 6.SP.B.5
  usually_requires: [median, mode_and_range]
  claims: {yes: Can find the quartiles and the interquartile range of a list.}
  lesson: |
    Put the values in order, and split them into two halves. If one value is in the middle, leave it out.

    2, **5**, 6, (8), 9, **12**, 17

    The **lower quartile** is the median of the lower half: 5.

    The **upper quartile** is the median of the upper half: 12.

    The **interquartile range** is the gap between them: $12 - 5 = 7$. It shows how spread out the middle half of the values is.

- id: box_plots
  name: Read a box plot
  stage: 6
  part_of: statistics
  standard: 6.SP.B.4
  usually_requires: [quartiles]
  claims: {yes: Can read a box plot and say what share of the data is in each part.}
  lesson: |
    A box plot shows five values.

    ```figure
    box plot
    values 2, 5, 8, 14, 18
    x from 0 to 20 labels 5
    x title Score
    ```

    - The whiskers end at the least value, 2, and the greatest, 18.
    - The box goes from the lower quartile, 5, to the upper quartile, 14.
    - The line in the box is the median, 8.

    The interquartile range is $14 - 5 = 9$.

    Each of the four parts holds about a quarter of the values, however long it is.

- id: mean_deviation
  name: Find the mean absolute deviation
  stage: 6
  part_of: statistics
  standard: 6.SP.B.5
  usually_requires: [mean, absolute_value]
  claims: {yes: 'Can find how far values are from their mean, on average.'}
  lesson: |
    The **mean absolute deviation** (MAD) is how far the values are from their mean, on average. A small MAD means that they are close together.

    The mean of 2, 5, 6 and 11 is 6.

    | Value | Distance from 6 |
    |---|---|
    | 2 | 4 |
    | 5 | 1 |
    | 6 | 0 |
    | 11 | 5 |

    A distance is never negative. Now find the mean of the distances.

    $(4 + 1 + 0 + 5) \div 4 = 2.5$

task_models:
- id: quartiles_ordered
  name: A quartile of seven numbers in order
  template:
    count: 10
    variables:
    - which, other, at from lower, upper, 2 | upper, lower, 6
    - drawn in 7 different draws of 3..30
    - data = sorted(drawn)
    - half = list(item(data, at - 1), item(data, at), item(data, at + 1))
    task:
      observables:
      - parents: quartiles
        difficulty: easy
        question:
          type: number
          prompt: |
            Find the **[[which]]** quartile of these numbers.

            [[data]]
          key: '[[item(data, at)]]'
          also_right: ['[[mean(item(data, at), item(data, if(at = 2, 3, 5))) : decimal]]']
          hint: Cover the middle number. Now look at the [[which]] half.
          solution: |
            Leave out the median, [[median(data)]]. The [[which]] half is [[half]].

            The middle of that half is [[item(data, at)]].
    misconceptions:
    - name: gives the median for a quartile
      answer: '[[median(data)]]'
      feedback: That is the median of all the numbers. Find the median of the [[which]] half.
    - name: takes an end value for a quartile
      answer: '[[if(at = 2, min(data), max(data))]]'
      feedback: That is the end of the list. The [[which]] quartile is the middle of the [[which]] half.
    - name: swaps the lower and upper quartiles
      answer: '[[item(data, 8 - at)]]'
      feedback: That is the [[other]] quartile. Use the other half.

- id: quartiles_eight
  name: A quartile of eight scores
  template:
    count: 10
    variables:
    - which, other, at from lower, upper, 2 | upper, lower, 6
    - data in 8 different draws of 2..25
    - s = sorted(data)
    - half = list(item(s, at - 1), item(s, at), item(s, at + 1), item(s, at + 2))
    task:
      observables:
      - parents: quartiles
        difficulty: medium
        question:
          type: number
          prompt: |
            Here are eight quiz scores. Find the **[[which]]** quartile, the median of the [[which]] half.

            [[data]]
          key: '[[median(half) : decimal]]'
          hint: Put the scores in order. Then split them into two groups of four.
          solution: |
            In order, they are [[s]].

            The [[which]] half is [[half]].

            Halfway between [[item(half, 2)]] and [[item(half, 3)]] is [[median(half) : decimal]].
    misconceptions:
    - name: does not put the values in order
      answer: '[[mean(item(data, at), item(data, at + 1)) : decimal]]'
      feedback: Put the scores in order before you split them in half.
    - name: gives the median for a quartile
      answer: '[[median(data) : decimal]]'
      feedback: That is the median of all eight. Use only the [[which]] four.
    - name: takes the lower of the two middle values
      answer: '[[item(half, 2)]]'
      feedback: That half has two middle values. Go halfway between them.

- id: quartiles_range
  name: Interquartile range
  template:
    count: 10
    variables:
    - things, measure, unit from plants, heights, cm | dogs, masses, kg | bike rides, lengths, km | trees, heights, m
    - data in 7 different draws of 5..40
    - low = lower_quartile(data)
    - high = upper_quartile(data)
    task:
      observables:
      - parents: quartiles
        difficulty: hard
        question:
          type: number
          prompt: |
            Here are the [[measure]] of seven [[things]], in [[unit]]. Find the interquartile range. Leave the median out of both halves.

            [[data]]
          key: '[[high - low]] [[unit]]'
          form: whole_number
          hint: Put the numbers in order. Find the middle of each half.
          solution: |
            In order, they are [[sorted(data)]].

            The lower quartile is [[low]]. The upper quartile is [[high]].

            $[[high]] - [[low]] = [[high - low]]$ [[unit]]
    misconceptions:
    - name: finds the range for the interquartile range
      answer: '[[range(data)]]'
      feedback: That is the range of all the values. Subtract the quartiles instead.
    - name: does not put the values in order
      answer: '[[abs(item(data, 6) - item(data, 2))]]'
      feedback: Put the numbers in order before you find the quartiles.
    - name: stops at the upper quartile
      answer: '[[high]]'
      feedback: That is the upper quartile. Now take away the lower quartile.

- id: box_plots_median
  name: Read the median
  template:
    count: 10
    variables:
    - title from Quiz score | Books read | Points scored | Lengths swum
    - middle in 5, 6, 7, 8, 9, 11, 12, 13, 14, 15
    - lower in max(3, middle - 5)..middle - 1
    - least in max(1, lower - 5)..lower - 2
    - upper in middle + 1..min(18, middle + 5)
    - greatest in upper + 2..min(20, upper + 6)
    task:
      observables:
      - parents: box_plots
        difficulty: easy
        question:
          type: number
          prompt: |
            What is the median?

            ```figure
            box plot
            values [[least]], [[lower]], [[middle]], [[upper]], [[greatest]]
            x from 0 to 20 labels 5
            x title [[title]]
            ```
          key: '[[middle]]'
          form: whole_number
          hint: The median splits the data in half. Which mark has two parts on each side?
          solution: The line inside the box shows the median. It is at [[middle]].
    misconceptions:
    - name: takes the middle of the box for the median
      answer: '[[(lower + upper)/2 : decimal]]'
      feedback: The median need not be in the centre of the box. Read the line inside the box.
    - name: takes the middle of the axis
      answer: '10'
      feedback: That is the middle of the number line. Read the line inside the box.

- id: box_plots_range
  name: Read the interquartile range
  template:
    count: 10
    variables:
    - title, unit from Mass of dog, kg | Height of plant, cm | Length of ride, km
    - least in 2..10 step 2
    - lower in least + 4..least + 8 step 2
    - middle in lower + 2..lower + 10 step 2
    - upper in middle + 2..middle + 10 step 2
    - greatest in upper + 4..40 step 2
    task:
      observables:
      - parents: box_plots
        difficulty: medium
        question:
          type: number
          prompt: |
            Find the interquartile range.

            ```figure
            box plot
            values [[least]], [[lower]], [[middle]], [[upper]], [[greatest]]
            x from 0 to 40 step 2 labels 10
            x title [[title]] ([[unit]])
            ```
          key: '[[upper - lower]] [[unit]]'
          form: whole_number
          hint: Check what one step is worth. Then read the two quartiles.
          solution: |
            Each step is 2 [[unit]]. The box goes from [[lower]] to [[upper]].

            $[[upper]] - [[lower]] = [[upper - lower]]$ [[unit]]
    misconceptions:
    - name: finds the range for the interquartile range
      answer: '[[greatest - least]]'
      feedback: That is the range, from whisker to whisker. Use the ends of the box.
    - name: counts each step of a scale as 1
      answer: '[[(upper - lower)/2]]'
      feedback: There are 5 steps from 0 to 10, so each step is worth 2.
    - name: stops at the upper quartile
      answer: '[[upper]]'
      feedback: That is the upper quartile. Now take away the lower quartile.

- id: box_plots_share
  name: How many are above or below a quartile
  template:
    count: 10
    variables:
    - n in 24, 32, 40, 48, 60, 80, 120
    - least in 2..10 step 2
    - lower in least + 4..least + 8 step 2
    - middle in lower + 2..lower + 10 step 2
    - upper in middle + 2..middle + 10 step 2
    - greatest in upper + 4..40 step 2
    - than, which, quarters from more, upper, 1 | more, lower, 3 | less, lower, 1 | less, upper, 3
    - mark = if(which = "upper", upper, lower)
    - length = if(than = "more", greatest - mark, mark - least) / (greatest - least)
    conditions: ['mark != n*quarters/4']
    task:
      observables:
      - parents: box_plots
        difficulty: hard
        question:
          type: number
          prompt: |
            The box plot shows the journey times of [[n]] pupils. About how many pupils take **[[than]] than** [[mark]] minutes?

            ```figure
            box plot
            values [[least]], [[lower]], [[middle]], [[upper]], [[greatest]]
            x from 0 to 40 step 2 labels 10
            x title Time (minutes)
            ```
          key: '[[n*quarters/4]]'
          form: whole_number
          hint: Find [[mark]] on the plot. What share of the pupils is in each of the four parts?
          solution: |
            [[mark]] minutes is the [[which]] quartile. About $\frac{[[quarters]]}{4}$ of the pupils take [[than]] time than that.

            $\frac{[[quarters]]}{4} \times [[n]] = [[n*quarters/4]]$
    misconceptions:
    - name: thinks a longer part holds more values
      answer: '[[round(n * length)]]'
      feedback: Each of the four parts holds about a quarter of the pupils, however long it is.
    - name: counts the wrong side of the boundary
      answer: '[[n - n*quarters/4]]'
      feedback: Those are the other pupils. Look to the [[if(than = "more", "right", "left")]] of [[mark]].
    - name: gives the percentage for the count
      answer: '[[25*quarters]]'
      feedback: It is about [[25*quarters]]% of the pupils. Now find that share of [[n]].

- id: mean_deviation_given
  name: Mean absolute deviation when the mean is given
  template:
    count: 10
    variables:
    - m in 10, 12, 15, 20
    - gaps in 3 different draws of -9..9
    - data = m + list(gaps, -sum(gaps))
    - total = sum(abs(data - m))
    conditions: ['min(data) > 0', 'abs(sum(gaps)) < 10', 'total % 4 = 0']
    task:
      observables:
      - parents: mean_deviation
        difficulty: easy
        question:
          type: number
          prompt: |
            The mean of these numbers is [[m]]. Find the mean absolute deviation.

            [[data]]
          key: '[[total/4]]'
          form: whole_number
          hint: How far is each number from [[m]]? Find the mean of those distances.
          solution: |
            The distances from [[m]] are [[abs(data - m)]]. They add up to [[total]].

            $[[total]] \div 4 = [[total/4]]$
    misconceptions:
    - name: lets the distances from the mean cancel
      answer: '0'
      feedback: A distance is never negative. Count those below the mean as positive too.
    - name: stops at the total
      answer: '[[total]]'
      feedback: That is the total of the distances. Now divide by how many there are.
    - name: gives the mean for the deviation
      answer: '[[m]]'
      feedback: That is the mean. Find how far the numbers are from it, on average.

- id: mean_deviation_scores
  name: Mean absolute deviation of five scores
  template:
    count: 10
    variables:
    - who from Amara | Luis | Mei | Omar | Sofia | Kenji
    - m in 6..12
    - gaps in 4 different draws of -5..5
    - data = m + list(gaps, -sum(gaps))
    - total = sum(abs(data - m))
    conditions: ['min(data) > 0', 'max(data) <= 20', 'total % 5 != 0']
    task:
      observables:
      - parents: mean_deviation
        difficulty: medium
        question:
          type: number
          prompt: |
            Here are [[who]]'s scores in five games. Find the mean absolute deviation. Do not round.

            [[data]]
          key: '[[total/5 : decimal]]'
          hint: Find the mean first. Then find how far each score is from it.
          solution: |
            The mean is $[[5*m]] \div 5 = [[m]]$.

            The distances from [[m]] are [[abs(data - m)]]. They add up to [[total]].

            $[[total]] \div 5 = [[total/5 : decimal]]$
    misconceptions:
    - name: gives the mean for the deviation
      answer: '[[m]]'
      feedback: That is the mean. Now find how far the scores are from it, on average.
    - name: lets the distances from the mean cancel
      answer: '0'
      feedback: A distance is never negative. Count those below the mean as positive too.
    - name: stops at the total
      answer: '[[total]]'
      feedback: That is the total of the distances. Now divide by how many there are.

- id: mean_deviation_dots
  name: Mean absolute deviation of a dot plot
  template:
    count: 10
    variables:
    - one, things from pupil, books read | child, shells found | nest, eggs
    - m in 4..6
    - reach in 2..4
    - gaps in 9 draws of -reach..reach
    - data = sorted(m + list(gaps, -sum(gaps)))
    - total = sum(abs(data - m))
    - away = 10 - count(data, m)
    conditions: ['abs(sum(gaps)) <= reach', 'total % 10 != 0', 'away < 10']
    task:
      observables:
      - parents: mean_deviation
        difficulty: hard
        question:
          type: number
          prompt: |
            Each dot is one [[one]]. Find the mean absolute deviation. Do not round.

            ```figure
            dot plot
            values [[data]]
            x from 0 to 10
            x title Number of [[things]]
            ```
          key: '[[total/10 : decimal]]'
          hint: Find the mean first. Then write down a distance for every dot.
          solution: |
            The 10 values add up to [[10*m]], so the mean is [[m]].

            The distances from [[m]] are [[abs(data - m)]]. They add up to [[total]].

            $[[total]] \div 10 = [[total/10 : decimal]]$
    misconceptions:
    - name: gives the mean for the deviation
      answer: '[[m]]'
      feedback: That is the mean. Now find how far the dots are from it, on average.
    - name: leaves out zeros when counting the values
      answer: '[[total/away : decimal]]'
      when: (100*total) % away = 0
      feedback: A dot at the mean has a distance of 0, but it still counts. Divide by 10.
    - name: stops at the total
      answer: '[[total]]'
      feedback: That is the total of the distances. Now divide by the number of dots.
