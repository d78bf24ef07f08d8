# Drawing conclusions: samples, and comparing two sets of data.
proficiencies:
- id: samples
  name: Use a sample to make an estimate
  stage: 7
  part_of: statistics
  standard: 7.SP.A.2
  usually_requires: [equivalent_ratios, fraction_of_amount]
  claims: {yes: Can choose a fair sample and use it to estimate for the whole population.}
  lesson: |
    The **population** is the whole group that you want to know about. A **sample** is the part that you ask.

    A good sample is picked at random from the whole population, and is not too small.

    In a random sample of 50 pupils, 10 cycle to school. That is $\frac{10}{50} = \frac{1}{5}$ of the sample.

    The school has 600 pupils. So about $\frac{1}{5} \times 600 = 120$ cycle to school.

    This is an estimate. Another sample may give a slightly different answer.

- id: compare_data
  name: Compare two sets of data
  stage: 7
  part_of: statistics
  standard: 7.SP.B.4
  usually_requires: [mean_deviation, median]
  claims: {yes: Can compare two sets of data by their averages and their spreads.}
  lesson: |
    Compare an **average**, such as the mean or the median. Then compare the **spread**, such as the range or the mean absolute deviation (MAD).

    | Team | Mean score | MAD |
    |---|---|---|
    | A | 20 | 2 |
    | B | 26 | 3 |

    B has the higher mean, so B scores more on average.

    A has the smaller spread, so A is more **consistent**: its scores are closer together.

    The means are 6 apart. That is at least twice each MAD, so the difference is easy to see.

task_models:
- id: samples_fair
  name: Choose the best sample
  template:
    count: 10
    variables:
    - >-
      people; place; question; group; n from
      pupils; school; how much sport they play; from the sports clubs; 40 |
      pupils; school; how many books they read; from the book clubs; 45 |
      pupils; school; how they travel to school; from the school buses; 50 |
      pupils; school; how many can play an instrument; from the music clubs; 55 |
      pupils; school; what time they go to bed; from the youngest classes; 60 |
      adults; town; how often they swim; at the swimming pool; 65 |
      adults; town; how often they travel by train; at the railway station; 70 |
      adults; town; how many have a pet; at the pet shop; 75 |
      adults; town; how often they see a film; at the cinema; 80 |
      adults; town; how often they eat out; at the restaurants; 85 |
      adults; town; how many own a car; at a car park; 90 |
      adults; town; how much exercise they do; at the gym; 95
    - few = 3 + n % 3
    - more = n + 10 * (n % 2)
    task:
      observables:
      - parents: samples
        difficulty: easy
        question:
          type: choice
          prompt: You are studying the [[people]] in a [[place]]. You want to know [[question]]. Which sample is best?
          key: '[[n]] [[people]] picked at random from the whole [[place]]'
          hint: Everyone should have the same chance of being picked. The size matters too.
          solution: Picking at random from the whole [[place]] gives everyone the same chance. And [[n]] [[people]] tell you much more than [[few]].
    misconceptions:
    - name: samples from a group that is not typical
      answer: '[[more]] [[people]] picked at random [[group]]'
      feedback: They may not be like the other [[people]] in the [[place]]. Pick from everyone.
    - name: trusts a very small sample
      answer: '[[few]] [[people]] picked at random from the whole [[place]]'
      feedback: That is fair, but too small. A few people can easily be unusual.
    - name: takes volunteers for a random sample
      answer: The first [[more]] [[people]] in the [[place]] who offer to answer
      feedback: People who offer may be different from those who do not. Pick at random.

- id: samples_estimate
  name: Scale up a sample
  template:
    count: 10
    variables:
    - things; whole; what from pupils; A school has; walk to school | trees; A wood has; are oaks | apples; A shop has; are red | books; A library has; are about science
    - n in 20, 25, 40, 50
    - total in 400, 600, 800, 1000
    - k in 3..n/2 - 1
    task:
      observables:
      - parents: samples
        difficulty: medium
        question:
          type: number
          prompt: |
            [[whole]] [[total]] [[things]]. In a random sample of [[n]] [[things]], [[k]] [[what]].

            Estimate how many of the [[total]] [[things]] [[what]].
          key: '[[k*total/n]]'
          form: whole_number
          hint: How many times does the sample fit into the whole population?
          solution: |
            $[[total]] \div [[n]] = [[total/n]]$, so the population is [[total/n]] times the sample.

            The estimate is $[[k]] \times [[total/n]] = [[k*total/n]]$ [[things]].
    misconceptions:
    - name: gives the count in the sample
      answer: '[[k]]'
      feedback: That is only in the sample. Scale it up to all [[total]] [[things]].
    - name: stops at the scale factor
      answer: '[[total/n]]'
      feedback: The population is [[total/n]] times the sample. Now multiply that by [[k]].
    - name: reads a count as a percentage
      answer: '[[k*total/100]]'
      feedback: It is [[k]] out of [[n]], not [[k]] out of 100.

- id: samples_pooled
  name: Estimate from three samples
  template:
    count: 10
    variables:
    - things, colour from beads, red | buttons, blue | marbles, green | counters, yellow
    - n in 20, 25, 50
    - m in n/5..3*n/5
    - gaps in 2 different draws of -3, -2, -1, 1, 2, 3
    - counts = m + list(gaps, -sum(gaps))
    - total in 400, 500, 600, 800, 1000
    conditions: ['sum(gaps) != 0', 'min(counts) > 1']
    task:
      observables:
      - parents: samples
        difficulty: hard
        question:
          type: number
          prompt: |
            A box holds [[total]] [[things]]. Three random samples are taken, with [[n]] [[things]] in each.

            | Sample | [[colour : capital]] [[things]] |
            |---|---|
            | A | [[item(counts, 1)]] |
            | B | [[item(counts, 2)]] |
            | C | [[item(counts, 3)]] |

            Use the mean of the samples to estimate how many [[colour]] [[things]] are in the box.
          key: '[[m*total/n]]'
          form: whole_number
          hint: On average, how many out of [[n]] are [[colour]]? Then scale up.
          solution: |
            The mean is $([[join(counts, " + ")]]) \div 3 = [[m]]$.

            So about [[m]] in every [[n]] are [[colour]].

            $\frac{[[m]]}{[[n]]} \times [[total]] = [[m*total/n]]$
    misconceptions:
    - name: gives the count in the sample
      answer: '[[m]]'
      feedback: That is the mean for a sample of [[n]]. Scale it up to all [[total]] [[things]].
    - name: adds the counts but not the sample sizes
      answer: '[[3*m*total/n]]'
      feedback: The [[3*m]] [[colour]] [[things]] came from [[3*n]] [[things]], not from [[n]].
    - name: uses only one set of results
      answer: '[[item(counts, 1)*total/n]]'
      feedback: That uses only sample A. All three together give a better estimate.

- id: compare_data_medians
  name: Compare the medians of two dot plots
  template:
    count: 10
    variables:
    - title from Quiz score | Books read | Lengths swum
    - a in 7 draws of 1..7
    - b in 7 draws of 3..10
    - gap = median(b) - median(a)
    conditions: ['gap > 0']
    task:
      observables:
      - parents: compare_data
        difficulty: easy
        question:
          type: number
          prompt: |
            Each dot is one pupil. How much greater is the median of group B than the median of group A?

            ```figure
            dot plot
            title Group A
            values [[a]]
            x from 0 to 10
            x title [[title]]
            ```

            ```figure
            dot plot
            title Group B
            values [[b]]
            x from 0 to 10
            x title [[title]]
            ```
          key: '[[gap]]'
          form: whole_number
          hint: Find the middle dot in each group.
          solution: |
            Each group has 7 dots, so the 4th is in the middle.

            The median of A is [[median(a)]]. The median of B is [[median(b)]].

            $[[median(b)]] - [[median(a)]] = [[gap]]$
    misconceptions:
    - name: compares the greatest values, not the averages
      answer: '[[abs(max(b) - max(a))]]'
      feedback: You compared the greatest values. Compare the middle dots.
    - name: gives one average instead of the difference
      answer: '[[median(b)]]'
      feedback: That is the median of group B. Now take away the median of group A.

- id: compare_data_statement
  name: Compare an average and a spread
  template:
    count: 10
    variables:
    - first, second from Amara, Luis | Mei, Omar | Sofia, Kenji | Noah, Priya
    - spread from Range | Interquartile range
    - means in 2 different draws of 20..32 step 2
    - spreads in 2 different draws of 4..16 step 3
    - higher = if(item(means, 1) > item(means, 2), first, second)
    - lower = if(higher = first, second, first)
    - steady = if(item(spreads, 1) < item(spreads, 2), first, second)
    - varied = if(steady = first, second, first)
    task:
      observables:
      - parents: compare_data
        difficulty: medium
        question:
          type: choice
          prompt: |
            The table shows two players' scores in a game. Which is true?

            | Player | Median | [[spread]] |
            |---|---|---|
            | [[first]] | [[item(means, 1)]] | [[item(spreads, 1)]] |
            | [[second]] | [[item(means, 2)]] | [[item(spreads, 2)]] |
          key: '[[higher]] scores more on average. [[steady]] is more consistent.'
          hint: One column shows the average, and one shows the spread. Consistent scores are close together.
          solution: |
            [[higher]] has the higher median, [[max(means)]], so scores more on average.

            [[steady]] has the smaller spread, [[min(spreads)]], so is more consistent.
    misconceptions:
    - name: thinks a larger spread is more consistent
      answer: '[[higher]] scores more on average. [[varied]] is more consistent.'
      feedback: Consistent scores are close together, so look for the smaller spread.
    - name: misjudges which average is higher
      answer: '[[lower]] scores more on average. [[steady]] is more consistent.'
      feedback: The median is the average here. Look for the higher median.
    - name: mixes up average and spread
      answer: '[[lower]] scores more on average. [[varied]] is more consistent.'
      feedback: A higher median means more on average. A smaller spread means more consistent.

- id: compare_data_gap
  name: Measure the gap between means in deviations
  template:
    count: 10
    variables:
    - things, measure, unit, low from plants, heights, cm, 30 | dogs, masses, kg, 15 | fish, lengths, cm, 20 | trees, heights, m, 12
    - mad in 2, 3, 4, 1.5, 2.5
    - times in 2..6
    - a in low..low + 9
    - b = a + times*mad
    conditions: ['b % 1 = 0', 'times != mad']
    task:
      observables:
      - parents: compare_data
        difficulty: hard
        question:
          type: number
          prompt: |
            The table shows the [[measure]] of two groups of [[things]], in [[unit]]. MAD is the mean absolute deviation.

            | Group | Mean | MAD |
            |---|---|---|
            | A | [[a]] | [[mad : decimal]] |
            | B | [[b]] | [[mad : decimal]] |

            The difference between the means is how many times the MAD?
          key: '[[times]]'
          form: whole_number
          hint: Find the gap between the means. How many MADs fit into it?
          solution: |
            The difference is $[[b]] - [[a]] = [[b - a]]$ [[unit]].

            $[[b - a]] \div [[mad : decimal]] = [[times]]$, so it is [[times]] times the MAD.
    misconceptions:
    - name: stops before the last step
      answer: '[[b - a]]'
      feedback: That is the difference in [[unit]]. Now divide it by the MAD.
    - name: multiplies instead of dividing
      answer: '[[(b - a)*mad : decimal]]'
      feedback: To find how many MADs fit into the difference, divide.
    - name: adds the two deviations
      answer: '[[times/2 : decimal]]'
      feedback: Both groups have the same MAD. Divide by it just once.
