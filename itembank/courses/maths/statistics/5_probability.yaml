# Probability: its scale, equally likely outcomes, experiments and combined events.
proficiencies:
- id: probability_scale
  name: Use the probability scale
  stage: 7
  part_of: statistics
  standard: 7.SP.C.5
  usually_requires: [tenths_hundredths, meaning_of_percent]
  claims: {yes: Can describe chance with a number from 0 to 1.}
  lesson: |
    A probability is a number from 0 to 1. It can be a fraction, a decimal or a percentage.

    ```figure
    number line from 0 to 1 step 1/2 labels at 0, 1/2, 1
    point 0 as impossible
    point 1/2 as even chance
    point 1 as certain
    ```

    Near 0 is **unlikely**. Near 1 is **likely**.

    The probabilities of all the outcomes add up to 1. If the probability of rain is 0.3, the probability of no rain is $1 - 0.3 = 0.7$.

- id: simple_probability
  name: Work out a probability
  stage: 7
  part_of: statistics
  standard: 7.SP.C.7
  usually_requires: [probability_scale, equivalent_fractions]
  claims: {yes: Can find a probability by counting equally likely outcomes.}
  lesson: |
    When all the outcomes are equally likely, count the ones that you want. Then count them all.

    $$\text{probability} = \frac{\text{outcomes you want}}{\text{all the outcomes}}$$

    A bag has 3 red counters and 5 blue counters. You pick one **at random**, so each has the same chance.

    There are $3 + 5 = 8$ counters in all. The probability of red is $\frac{3}{8}$.

- id: relative_frequency
  name: Estimate a probability from results
  stage: 7
  part_of: statistics
  standard: 7.SP.C.6
  usually_requires: [simple_probability, frequency_tables]
  claims: {yes: Can use the results of an experiment to estimate a probability.}
  lesson: |
    When outcomes may not be equally likely, do an experiment. Each try is a **trial**.

    $$\text{relative frequency} = \frac{\text{times it happens}}{\text{number of trials}}$$

    A cup is dropped 50 times. It lands on its side 35 times.

    The relative frequency is $\frac{35}{50} = 0.7$. This is an estimate of the probability.

    More trials usually give a better estimate, so use all the results that you have.

- id: expected_frequency
  name: Predict how often something will happen
  stage: 7
  part_of: statistics
  standard: 7.SP.C.6
  usually_requires: [simple_probability, fraction_of_amount]
  claims: {yes: Can use a probability to predict about how many times something will happen.}
  lesson: |
    To predict how often something will happen, multiply its probability by the number of trials.

    A fair six-sided dice is rolled 60 times. About how many rolls will be 5 or 6?

    The probability is $\frac{2}{6}$.

    $\frac{2}{6} \times 60 = 20$

    Expect **about** 20. The real number may be a little more or less.

- id: combined_events
  name: Find probabilities for two events
  stage: 7
  part_of: statistics
  standard: 7.SP.C.8
  usually_requires: [simple_probability]
  claims: {yes: Can list the outcomes of two events and use them to find a probability.}
  lesson: |
    Use a table to list every outcome. Here a fair coin is tossed (H or T), and a fair spinner shows 1, 2 or 3.

    | Coin | 1 | 2 | 3 |
    |---|---|---|---|
    | H | **H1** | H2 | **H3** |
    | T | T1 | T2 | T3 |

    There are $2 \times 3 = 6$ equally likely outcomes.

    Two of them are heads **and** an odd number.

    The probability is $\frac{2}{6}$.

task_models:
- id: probability_scale_words
  name: Describe a probability in words
  template:
    count: 10
    variables:
    - >-
      shown; p from
      0; 0 | 1; 1 | 100%; 1 | 0.5; 0.5 | $\frac{4}{8}$; 0.5 |
      0.1; 0.1 | 0.05; 0.05 | 15%; 0.15 | $\frac{1}{20}$; 0.05 |
      0.9; 0.9 | 85%; 0.85 | $\frac{7}{8}$; 0.875
    - word = if(p = 0, "Impossible", if(p < 0.5, "Unlikely", if(p = 0.5, "Even chance", if(p < 1, "Likely", "Certain"))))
    task:
      observables:
      - parents: probability_scale
        difficulty: easy
        question:
          type: choice
          prompt: 'The probability of an event is [[shown : number]]. Which best describes the event?'
          options:
          - Impossible
          - Unlikely
          - Even chance
          - Likely
          - Certain
          key: '[[word]]'
          shuffle: no
          hint: Picture a line from 0 to 1. Where does this number go?
          solution: |
            ```figure
            number line from 0 to 1 step 1/2 labels at 0, 1/2, 1
            point [[p]] as [[word]]
            ```

            [[if(p = 0, "The event cannot happen.", if(p < 0.5, "The probability is above 0, but below one half.", if(p = 0.5, "The probability is exactly one half.", if(p < 1, "The probability is above one half, but below 1.", "The event must happen."))))]]
    misconceptions:
    - name: reads the probability scale backwards
      answer: '[[if(p = 0, "Certain", if(p < 0.5, "Likely", if(p < 1, "Unlikely", "Impossible")))]]'
      when: p != 0.5
      feedback: The nearer a probability is to 1, or 100%, the more likely the event is.
    - name: mixes up unlikely and impossible
      answer: '[[if(p = 0, "Unlikely", "Impossible")]]'
      when: p < 0.5
      feedback: Impossible is exactly 0. An unlikely event can still happen.
    - name: mixes up likely and certain
      answer: '[[if(p = 1, "Likely", "Certain")]]'
      when: p > 0.5
      feedback: Certain is exactly 1, or 100%. A likely event might not happen.
    - name: does not recognise one half as an even chance
      answer: Unlikely
      when: p = 0.5
      feedback: This is equal to one half. The event is just as likely to happen as not.

- id: probability_scale_read
  name: Read a probability from the scale
  template:
    count: 10
    variables:
    - event from winning a game | rain tomorrow | picking a red counter | a bus being late
    - n in 4, 5, 6, 8, 10
    - k in 1..n - 1
    task:
      observables:
      - parents: probability_scale
        difficulty: medium
        question:
          type: number
          prompt: |
            Point A shows the probability of [[event]]. What is this probability? Give a fraction.

            ```figure
            number line from 0 to 1 step 1/[[n]] labels 1
            point [[k/n]] as A
            ```
          key: '[[k]]/[[n]]'
          form: number
          hint: Count the equal steps from 0 to 1.
          solution: There are [[n]] equal steps from 0 to 1. A is [[k]] [[plural(k, "step", "steps")]] from 0, so the probability is $\frac{[[k]]}{[[n]]}$.
    misconceptions:
    - name: counts the marks instead of the steps
      answer: '[[k + 1]]/[[n + 1]]'
      feedback: Count the spaces between the marks, not the marks themselves.
    - name: reads the probability scale backwards
      answer: '[[n - k]]/[[n]]'
      feedback: Count from 0, not from 1.
    - name: takes every step for a tenth
      answer: '[[k]]/10'
      when: n != 10
      feedback: This line has [[n]] steps, not 10.

- id: probability_scale_not
  name: Probability that something does not happen
  template:
    count: 10
    variables:
    - event; opposite from it will rain tomorrow; it will **not** rain | a bus is late; it is **not** late | a seed grows; it does **not** grow | a team wins; it does **not** win
    - k in 3..97
    - p = k/100
    conditions: ['k % 10 != 0']
    task:
      observables:
      - parents: probability_scale
        difficulty: medium
        question:
          type: number
          prompt: 'The probability that [[event]] is [[p : decimal]]. What is the probability that [[opposite]]?'
          key: '[[1 - p : decimal]]'
          hint: It either happens or it does not. What must the two probabilities add up to?
          solution: |
            The two probabilities add up to 1.

            $1 - [[p : decimal]] = [[1 - p : decimal]]$
    misconceptions:
    - name: gives the probability of the opposite event
      answer: '[[p : decimal]]'
      feedback: That is the probability that it happens. Take it away from 1.
    - name: makes each decimal digit up to ten
      answer: '[[1.1 - p : decimal]]'
      when: k > 10
      feedback: 'Add your answer to [[p : decimal]]. It makes 1.1, but it should make 1.'
    - name: subtracts a decimal probability from 100
      answer: '[[100 - p : decimal]]'
      feedback: A probability is never more than 1. Subtract from 1, not from 100.

- id: probability_scale_third
  name: Find the probability of the third outcome
  template:
    count: 10
    variables:
    - >-
      story; first; second; third from
      A team can win, draw or lose; winning; drawing; losing |
      A train can be early, on time or late; being early; being on time; being late |
      A spinner can land on red, blue or green; red; blue; green
    - p in 0.1..0.6 step 0.1
    - percent in 5..55 step 10
    - left = 1 - p - percent/100
    conditions: ['left > 0', 'left != percent/100']
    task:
      observables:
      - parents: probability_scale
        difficulty: hard
        question:
          type: number
          prompt: |
            [[story]]. The probability of [[first]] is [[p : decimal]]. The probability of [[second]] is [[percent]]%.

            What is the probability of [[third]]?
          key: '[[left : decimal]]'
          hint: Write both probabilities as decimals. What must all three add up to?
          solution: |
            [[percent]]% is [[percent/100 : decimal]].

            $[[p : decimal]] + [[percent/100 : decimal]] = [[1 - left : decimal]]$

            All three add up to 1, so the last is $1 - [[1 - left : decimal]] = [[left : decimal]]$.
    misconceptions:
    - name: gives the probability of the opposite event
      answer: '[[1 - left : decimal]]'
      feedback: That is the other two together. Now take it away from 1.
    - name: mixes up tenths and hundredths
      answer: '[[1 - p/10 - percent/100 : decimal]]'
      feedback: '[[p : decimal]] is [[100*p]]%, not [[10*p]]%.'
    - name: leaves out one of the outcomes
      answer: '[[1 - p : decimal]]'
      feedback: There are three outcomes. Take away the [[percent]]% too.

- id: simple_probability_bag
  name: Pick from a bag
  template:
    count: 10
    variables:
    - things, first, second from counters, red, blue | marbles, green, yellow | socks, black, white | beads, orange, purple
    - a in 2..9
    - b in 2..9
    - pick in 0, 1
    - colour = if(pick, first, second)
    - k = if(pick, a, b)
    conditions: ['a != b']
    task:
      observables:
      - parents: simple_probability
        difficulty: easy
        question:
          type: number
          prompt: |
            A bag has [[a]] [[first]] [[things]] and [[b]] [[second]] [[things]]. You pick one at random.

            What is the probability that it is [[colour]]? Give a fraction.
          key: '[[k]]/[[a + b]]'
          form: number
          hint: How many [[things]] are there in all?
          solution: |
            There are $[[a]] + [[b]] = [[a + b]]$ [[things]], and [[k]] are [[colour]].

            The probability is $\frac{[[k]]}{[[a + b]]}$.
    misconceptions:
    - name: compares part with part, not with the whole
      answer: '[[k]]/[[a + b - k]]'
      feedback: The denominator is the number of all the [[things]], of both colours.
    - name: assumes the outcomes are equally likely
      answer: 1/2
      feedback: There are two colours, but there are more of one than the other. Count the [[things]].
    - name: gives the probability of the opposite event
      answer: '[[a + b - k]]/[[a + b]]'
      feedback: That is for the other colour. Count the [[colour]] [[things]].

- id: simple_probability_cards
  name: Pick a numbered card
  template:
    count: 10
    variables:
    - n in 8, 9, 10, 12, 15, 20
    - k in 4..n - 3
    - than from greater | less
    - first = if(than = "greater", k + 1, 1)
    - last = if(than = "greater", n, k - 1)
    - ways = last - first + 1
    task:
      observables:
      - parents: simple_probability
        difficulty: medium
        question:
          type: number
          prompt: |
            There are [[n]] cards, numbered 1 to [[n]]. You pick one at random.

            What is the probability that its number is **[[than]] than** [[k]]? Give a fraction.
          key: '[[ways]]/[[n]]'
          form: number
          hint: List the numbers that are [[than]] than [[k]].
          solution: |
            The cards that you want are [[sequence(first, 1, ways)]].

            That is [[ways]] of the [[n]] cards, so the probability is $\frac{[[ways]]}{[[n]]}$.
    misconceptions:
    - name: includes a boundary that is left out
      answer: '[[ways + 1]]/[[n]]'
      feedback: '[[k]] is not [[than]] than [[k]]. Leave that card out.'
    - name: compares part with part, not with the whole
      answer: '[[ways]]/[[n - ways]]'
      feedback: The denominator is the number of all the cards.
    - name: counts only one of the wanted outcomes
      answer: 1/[[n]]
      feedback: That is the chance of just one card. Count all the cards that are [[than]] than [[k]].

- id: simple_probability_backwards
  name: Find a number of counters from a probability
  template:
    count: 10
    variables:
    - things, first, second from counters, red, blue | marbles, green, yellow | beads, orange, purple
    - b in 5, 7, 8, 9, 10
    - a in 2..b - 2
    - k in 2..6
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: simple_probability
        difficulty: hard
        question:
          type: number
          prompt: |
            A bag has only [[first]] and [[second]] [[things]]. The probability of picking [[first]] at random is $\frac{[[a]]}{[[b]]}$.

            There are [[a*k]] [[first]] [[things]]. How many are **[[second]]**?
          key: '[[(b - a)*k]]'
          form: whole_number
          hint: First find how many [[things]] there are in all.
          solution: |
            $\frac{[[a]]}{[[b]]} = \frac{[[a*k]]}{[[b*k]]}$, so there are [[b*k]] [[things]] in all.

            $[[b*k]] - [[a*k]] = [[(b - a)*k]]$ are [[second]].
    misconceptions:
    - name: stops at the total
      answer: '[[b*k]]'
      feedback: That is all the [[things]]. Now take away the [[first]] ones.
    - name: reads a probability as the actual counts
      answer: '[[b - a]]'
      feedback: That would be right for [[a]] [[first]] [[things]], but there are [[a*k]]. Scale up.

- id: relative_frequency_trials
  name: Relative frequency of one outcome
  template:
    count: 10
    variables:
    - >-
      action; result; event from
      A cup is dropped; It lands on its side; landing on its side |
      A spinner is spun; It lands on red; red |
      A ball is thrown at a hoop; It goes in; going in |
      A bent coin is tossed; It lands on heads; heads
    - n in 20, 25, 40, 50
    - k in n/5..4*n/5
    task:
      observables:
      - parents: relative_frequency
        difficulty: easy
        question:
          type: number
          prompt: |
            [[action]] [[n]] times. [[result]] [[k]] times.

            What is the relative frequency of [[event]]? Give a fraction.
          key: '[[k]]/[[n]]'
          form: number
          hint: Compare how often it happened with how many trials there were.
          solution: It happened [[k]] times out of [[n]]. The relative frequency is $\frac{[[k]]}{[[n]]}$.
    misconceptions:
    - name: compares part with part, not with the whole
      answer: '[[k]]/[[n - k]]'
      feedback: The denominator is the number of all the trials.
    - name: puts the total on top of the fraction
      answer: '[[n]]/[[k]]'
      feedback: The number of trials goes underneath. A relative frequency is never more than 1.
    - name: gives the frequency for the relative frequency
      answer: '[[k]]'
      feedback: That is the frequency. Write it as a fraction of all the trials.

- id: relative_frequency_table
  name: Estimate a probability from a table
  template:
    count: 10
    variables:
    - n in 20, 25, 50
    - others in 2 different draws of n/8..n/2
    - f = list(others, n - sum(others))
    - colour, at from red, 1 | blue, 2 | green, 3
    - k = item(f, at)
    conditions: ['min(f) > 2']
    task:
      observables:
      - parents: relative_frequency
        difficulty: medium
        question:
          type: number
          prompt: |
            A spinner is spun many times. Here are the results.

            | Colour | Frequency |
            |---|---|
            | Red | [[item(f, 1)]] |
            | Blue | [[item(f, 2)]] |
            | Green | [[item(f, 3)]] |

            Estimate the probability of [[colour]]. Give a fraction or a decimal.
          key: '[[k/n : decimal]]'
          form: number
          hint: First find the total number of spins.
          solution: |
            There were [[join(f, " + ")]] = [[n]] spins, and [[k]] were [[colour]].

            The estimate is $\frac{[[k]]}{[[n]]} = [[k/n : decimal]]$.
    misconceptions:
    - name: assumes the outcomes are equally likely
      answer: 1/3
      feedback: The three colours may not be equally likely. Use the results.
    - name: compares part with part, not with the whole
      answer: '[[k]]/[[n - k]]'
      feedback: Divide by all the spins, including the [[colour]] ones.
    - name: reads a count as a percentage
      answer: '[[k/100 : decimal]]'
      feedback: There were not 100 spins. Add the frequencies to find the total.

- id: relative_frequency_pooled
  name: Combine two experiments
  template:
    count: 10
    variables:
    - first, second from Amara, Luis | Mei, Omar | Sofia, Kenji | Noah, Priya
    - small, large from 10, 40 | 20, 80 | 10, 90
    - a in small/5..4*small/5
    - b in 3*large/10..7*large/10 step large/10
    - n = small + large
    conditions: ['abs(a/small - b/large) >= 0.1', 'abs(a/small - b/large) <= 0.3']
    task:
      observables:
      - parents: relative_frequency
        difficulty: hard
        question:
          type: number
          prompt: |
            Two pupils toss the same bent coin.

            | Pupil | Tosses | Heads |
            |---|---|---|
            | [[first]] | [[small]] | [[a]] |
            | [[second]] | [[large]] | [[b]] |

            What is the best estimate of the probability of heads? Give a fraction or a decimal.
          key: '[[(a + b)/n : decimal]]'
          form: number
          hint: More trials give a better estimate. How can you use the most trials?
          solution: |
            Put all the results together.

            There were $[[a]] + [[b]] = [[a + b]]$ heads in $[[small]] + [[large]] = [[n]]$ tosses.

            $\frac{[[a + b]]}{[[n]]} = [[(a + b)/n : decimal]]$
    misconceptions:
    - name: averages results from samples of different sizes
      answer: '[[(a/small + b/large)/2 : decimal]]'
      feedback: '[[second]] did more tosses, so those should count for more. Add all the heads, and add all the tosses.'
    - name: uses only one set of results
      answer: '[[b/large : decimal]]'
      feedback: '[[second]] did more tosses than [[first]], but using both sets of results is better still.'
    - name: assumes the outcomes are equally likely
      answer: 1/2
      when: b/large != 0.5 and a/small + b/large != 1
      feedback: The coin is bent, so it may not be fair. Use the results.

- id: expected_frequency_given
  name: Expected number from a probability
  template:
    count: 10
    variables:
    - >-
      event; trials; ask from
      a seed grows; seeds are planted; to grow |
      a shot at goal goes in; shots are taken; to go in |
      a ticket wins a prize; tickets are sold; to win |
      a bus is on time; buses are checked; to be on time
    - b in 3, 4, 5, 8, 10
    - a in 2..b - 1
    - k in 5, 10, 20, 30
    conditions: ['gcd(a, b) = 1']
    task:
      observables:
      - parents: expected_frequency
        difficulty: easy
        question:
          type: number
          prompt: |
            The probability that [[event]] is $\frac{[[a]]}{[[b]]}$.

            [[b*k]] [[trials]]. How many would you expect [[ask]]?
          key: '[[a*k]]'
          form: whole_number
          hint: Expect it to happen about [[a]] times in every [[b]].
          solution: |
            Find $\frac{[[a]]}{[[b]]}$ of [[b*k]].

            $[[b*k]] \div [[b]] = [[k]]$, and $[[k]] \times [[a]] = [[a*k]]$.
    misconceptions:
    - name: stops after finding one part
      answer: '[[k]]'
      feedback: That is $\frac{1}{[[b]]}$ of them. Now multiply by [[a]].
    - name: reads a probability as the actual counts
      answer: '[[a]]'
      feedback: It is about [[a]] in every [[b]], and there are [[b*k]] in all. Scale up.
    - name: counts the times it does not happen
      answer: '[[(b - a)*k]]'
      when: b - a != 1
      feedback: That is how many you would **not** expect [[ask]]. Find $\frac{[[a]]}{[[b]]}$ of [[b*k]].

- id: expected_frequency_spinner
  name: Expected number for a spinner
  template:
    count: 10
    variables:
    - b in 5, 6, 8, 10
    - a in 2..b - 2
    - k in 10..50 step 10
    conditions: ['2*a != b']
    task:
      observables:
      - parents: expected_frequency
        difficulty: medium
        question:
          type: number
          prompt: |
            This fair spinner is spun [[b*k]] times. How many times would you expect it to land on a shaded part?

            ```figure
            fraction pie [[a]]/[[b]]
            ```
          key: '[[a*k]]'
          form: whole_number
          hint: First find the probability of a shaded part on one spin.
          solution: |
            [[a]] of the [[b]] equal parts are shaded, so the probability is $\frac{[[a]]}{[[b]]}$.

            $\frac{[[a]]}{[[b]]} \times [[b*k]] = [[a*k]]$
    misconceptions:
    - name: counts only one of the wanted outcomes
      answer: '[[k]]'
      feedback: That is for just one part. There are [[a]] shaded parts.
    - name: assumes the outcomes are equally likely
      answer: '[[b*k/2]]'
      feedback: The shaded parts are not half of the spinner. Count the parts.
    - name: gives the probability for the expected number
      answer: '[[a]]/[[b]]'
      feedback: That is the probability for one spin. Multiply it by the number of spins.

- id: expected_frequency_missing
  name: Expected number with a missing probability
  template:
    count: 10
    variables:
    - red in 0.1..0.5 step 0.1
    - blue in 0.05..0.45 step 0.1
    - green = 1 - red - blue
    - n in 40, 60, 80, 200, 300, 400
    conditions: ['green > 0.1', 'green != blue']
    task:
      observables:
      - parents: expected_frequency
        difficulty: hard
        question:
          type: number
          prompt: |
            A spinner can land on red, blue or green.

            | Colour | Probability |
            |---|---|
            | Red | [[red : decimal]] |
            | Blue | [[blue : decimal]] |
            | Green | ? |

            It is spun [[n]] times. How many times would you expect green?
          key: '[[n*green]]'
          form: whole_number
          hint: First find the missing probability. What must all three add up to?
          solution: |
            The probability of green is $1 - [[red : decimal]] - [[blue : decimal]] = [[green : decimal]]$.

            $[[green : decimal]] \times [[n]] = [[n*green]]$
    misconceptions:
    - name: gives the probability for the expected number
      answer: '[[green : decimal]]'
      feedback: That is the probability of green. Now multiply it by the number of spins.
    - name: counts the times it does not happen
      answer: '[[n - n*green]]'
      feedback: That is red and blue together. The other spins are green.
    - name: assumes the outcomes are equally likely
      answer: '[[n/3]]'
      when: n % 3 = 0
      feedback: The three colours are not equally likely. Use the table.

- id: combined_events_count
  name: Count the outcomes
  template:
    count: 10
    variables:
    - place, first, firsts, second, seconds from A café, sandwich, sandwiches, drink, drinks | A shop, hat, hats, scarf, scarves | A club, sport, sports, day, days | A stall, ice cream, ice creams, topping, toppings
    - a in 3..6
    - b in 2..5
    task:
      observables:
      - parents: combined_events
        difficulty: easy
        question:
          type: number
          prompt: |
            [[place]] offers a choice of [[a]] [[firsts]] and [[b]] [[seconds]]. You choose one [[first]] and one [[second]].

            How many different pairs could you choose?
          key: '[[a*b]]'
          form: whole_number
          hint: Pick one [[first]]. How many pairs can you make with it?
          solution: |
            Each of the [[a]] [[firsts]] can go with any of the [[b]] [[seconds]].

            $[[a]] \times [[b]] = [[a*b]]$ pairs
    misconceptions:
    - name: adds the numbers of outcomes
      answer: '[[a + b]]'
      feedback: Every [[first]] can go with every [[second]], so multiply.

- id: combined_events_coin
  name: A coin and a spinner
  template:
    count: 10
    variables:
    - side from heads | tails
    - n in 4..8
    - ways in 2..n - 2
    - than from greater | less
    - k = if(than = "greater", n - ways, ways + 1)
    task:
      observables:
      - parents: combined_events
        difficulty: medium
        question:
          type: number
          prompt: |
            You toss a fair coin and spin a fair spinner numbered 1 to [[n]].

            What is the probability of [[side]] **and** a number [[than]] than [[k]]? Give a fraction.
          key: '[[ways]]/[[2*n]]'
          form: number
          hint: Make a table, with a row for heads and a row for tails.
          solution: |
            There are $2 \times [[n]] = [[2*n]]$ equally likely outcomes.

            You want [[side]] with one of these: [[sequence(if(than = "greater", k + 1, 1), 1, ways)]]. That is [[ways]] outcomes.

            The probability is $\frac{[[ways]]}{[[2*n]]}$.
    misconceptions:
    - name: adds the probabilities of two events that must both happen
      answer: '[[1/2 + ways/n]]'
      feedback: Getting both is less likely than getting one. List the pairs, and count those that you want.
    - name: ignores one of the two events
      answer: '[[ways]]/[[n]]'
      feedback: That is for the spinner alone. The coin must show [[side]] too.
    - name: counts only one of the wanted outcomes
      answer: 1/[[2*n]]
      feedback: There are [[ways]] numbers that are [[than]] than [[k]]. Count every pair that you want.

- id: combined_events_total
  name: The total of two spinners
  template:
    count: 10
    variables:
    - a in 3..6
    - b in a..6
    - total in 4..a + b - 2
    - first = max(1, total - b)
    - ways = min(a, total - 1) - first + 1
    - spins = sequence(first, 1, ways)
    - unordered = count(distinct(abs(2*spins - total)))
    task:
      observables:
      - parents: combined_events
        difficulty: hard
        question:
          type: number
          prompt: |
            One fair spinner is numbered 1 to [[a]]. Another is numbered 1 to [[b]]. You spin both and add the numbers.

            What is the probability that the total is [[total]]? Give a fraction.
          key: '[[ways]]/[[a*b]]'
          form: number
          hint: Make a table of totals, with one spinner down the side and the other along the top.
          solution: |
            There are $[[a]] \times [[b]] = [[a*b]]$ equally likely pairs.

            These [[ways]] pairs make [[total]]: [[pairs(spins, total - spins)]].

            The probability is $\frac{[[ways]]}{[[a*b]]}$.
    misconceptions:
    - name: assumes the outcomes are equally likely
      answer: 1/[[a + b - 1]]
      feedback: Some totals can be made in more ways than others. Count the pairs.
    - name: counts a pair and its reverse as one outcome
      answer: '[[unordered]]/[[a*b]]'
      when: unordered < ways
      feedback: The same two numbers the other way round are a different outcome. Count both.
    - name: adds the numbers of outcomes
      answer: '[[ways]]/[[a + b]]'
      feedback: Each number on one spinner can go with each on the other. There are $[[a]] \times [[b]]$ pairs.
