# Percentage change and interest
proficiencies:
- id: percent_increase
  name: Increase or decrease by a percentage
  stage: 7
  part_of: ratio
  standard: 7.RP.A.3
  usually_requires: [percent_of_amount]
  claims: {yes: Can increase or decrease an amount by a percentage.}
  lesson: |
    Find the change first. Then add it on, or take it off.

    20% of €60 is €12.

    - Increase €60 by 20%: $€60 + €12 = €72$.
    - Decrease €60 by 20%: $€60 - €12 = €48$.

    You can also do it in one step, with a **multiplier**.

    - After the increase you have 120%: $60 \times 1.2 = 72$.
    - After the decrease you have 80%: $60 \times 0.8 = 48$.
- id: percent_change
  name: Find a change as a percentage
  stage: 7
  part_of: ratio
  standard: 7.RP.A.3
  usually_requires: [percent_increase]
  claims: {yes: 'Can write an increase, a decrease or a profit as a percentage.'}
  lesson: |
    Compare the change with the amount **at the start**.

    A tree grows from 8 m to 10 m.

    ```figure
    bar model
    Before: 8 m
    After: 8 m, 2 m
    ```

    1. Find the change: $10 - 8 = 2$.
    2. Write it as a fraction of the start: $\frac{2}{8} = \frac{1}{4}$.
    3. Make it a percentage: a 25% increase.
- id: simple_interest
  name: Work out simple interest
  stage: 7
  part_of: ratio
  standard: 7.RP.A.3
  usually_requires: [percent_of_amount]
  claims: {yes: 'Can find simple interest, the final amount and the rate.'}
  lesson: |
    **Interest** is extra money that you earn on savings, or pay on a loan.

    **Simple** interest is the same each year. It is a percentage of the amount at the start.

    You save €400 for 5 years at 3% a year.

    1. 1% of €400 is €4, so one year earns $3 \times €4 = €12$.
    2. Five years earn $5 \times €12 = €60$.
    3. In the end you have $€400 + €60 = €460$.
- id: reverse_percent
  name: Undo a percentage change
  stage: 7
  part_of: ratio
  standard: 7.RP.A.3
  usually_requires: [percent_increase, find_the_whole]
  claims: {yes: Can find the original amount after a percentage increase or decrease.}
  lesson: |
    After 20% off, a coat costs €48. What did it cost before?

    The old price is 100%, so €48 is 80% of it.

    | 80% | 10% | 100% |
    |---|---|---|
    | €48 | €6 | €60 |

    10% is $€48 \div 8 = €6$, so the coat cost €60.

    Check: 20% of €60 is €12, and $€60 - €12 = €48$.

    Do not add 20% of €48. The 20% was taken from the **old** price.

    After a 20% increase, the new amount would be 120%.

task_models:
- id: percent_increase_up
  name: Increase an amount
  template:
    count: 10
    variables: ['p in 10, 20, 25, 50', 'n in 20..240 step 20', 'unit from kg | m | g | cm', 'c = n*p/100']
    conditions: ['n != 100']
    task:
      observables:
      - parents: percent_increase
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: Increase [[n]] [[unit]] by [[p]]%.
          key: '[[n + c]] [[unit]]'
          hint: Find [[p]]% of [[n]] first. To increase is to make bigger.
          solution: |
            [[p]]% of [[n]] is $[[n]] \div [[100/p]] = [[c]]$.

            $[[n]] + [[c]] = [[n + c]]$ [[unit]]
    misconceptions:
    - name: gives the change, not the new amount
      answer: '[[c]]'
      feedback: That is the increase. Add it to the amount at the start.
    - name: treats the percentage as an amount
      answer: '[[n + p]]'
      feedback: '[[p]]% of [[n]] is not [[p]]. Work out the percentage, then add it.'
    - name: mixes up increase and decrease
      answer: '[[n - c]]'
      when: p != 50
      feedback: That is a decrease. An increase makes the amount bigger.

- id: percent_increase_sale
  name: A sale price
  template:
    count: 10
    variables:
    - thing from coat | tent | desk | guitar | bike
    - p in 5, 15, 20, 30, 35, 40
    - n in 60..240 step 20
    - c = n*p/100
    conditions: ['n != 100']
    task:
      observables:
      - parents: percent_increase
        difficulty: medium
        question:
          type: number
          prompt: A [[thing]] costs €[[n]]. In a sale, the price is cut by [[p]]%. What is the sale price?
          key: €[[n - c]]
          hint: Find how much is taken off. Start with 10% of the price.
          solution: |
            10% of €[[n]] is €[[n/10]], so [[p]]% is €[[c]].

            $€[[n]] - €[[c]] = €[[n - c]]$
    misconceptions:
    - name: gives the change, not the new amount
      answer: '[[c]]'
      feedback: That is how much you save. Take it off the old price.
    - name: treats the percentage as an amount
      answer: '[[n - p]]'
      feedback: '[[p]]% off is not €[[p]] off. Find [[p]]% of €[[n]] first.'
    - name: mixes up increase and decrease
      answer: '[[n + c]]'
      feedback: The price is cut, so it goes down.

- id: percent_increase_multiplier
  name: The multiplier for a change
  template:
    count: 10
    variables:
    - change, way from increase, 1 | decrease, -1
    - p in 2, 3, 4, 6, 7, 8, 12, 15, 18, 30, 35, 45
    task:
      observables:
      - parents: percent_increase
        difficulty: medium
        question:
          type: number
          prompt: You want to **[[change]]** a price by [[p]]% in one step. What number do you multiply it by?
          key: '[[1 + way*p/100 : decimal]]'
          hint: The old price is 100%. What percentage is the new price? Write that as a decimal.
          solution: |
            The new price is $100\% [[if(way > 0, "+", "-")]] [[p]]\% = [[100 + way*p]]\%$ of the old one.

            $[[100 + way*p]] \div 100 = [[1 + way*p/100 : decimal]]$
    misconceptions:
    - name: gives the change, not the new amount
      answer: '[[p/100 : decimal]]'
      feedback: That finds only the [[change]]. The new price is [[p]]% [[if(way > 0, "more", "less")]] than 100%.
    - name: mixes up tenths and hundredths
      answer: '[[1 + way*p/10 : decimal]]'
      when: p < 10
      feedback: '[[p]]% is [[p]] hundredths, which is [[p/100 : decimal]], not [[p/10 : decimal]].'
    - name: mixes up increase and decrease
      answer: '[[1 - way*p/100 : decimal]]'
      feedback: A multiplier above 1 increases a price. One below 1 decreases it.

- id: percent_increase_twice
  name: A rise and then a fall
  template:
    count: 10
    variables:
    - thing from phone | bike | sofa | camera
    - n in 200..800 step 100
    - p in 10, 20, 25, 50
    - q in 10, 20, 30
    - mid = n*(100 + p)/100
    - end = mid*(100 - q)/100
    conditions: ['end % 1 = 0', 'end != n']
    task:
      observables:
      - parents: percent_increase
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: A [[thing]] costs €[[n]]. The price goes up by [[p]]%. Later, the new price goes down by [[q]]%. What is the final price?
          key: €[[end]]
          hint: Do one change at a time. The second is a percentage of the new price.
          solution: |
            [[p]]% of €[[n]] is €[[mid - n]], so the price rises to €[[mid]].

            [[q]]% of €[[mid]] is €[[mid - end]], so it falls to €[[end]].
    misconceptions:
    - name: takes both percentages of the first amount
      answer: '[[n*(100 + p - q)/100]]'
      feedback: The fall is [[q]]% of the new price, not of €[[n]].
    - name: treats the percentage as an amount
      answer: '[[n + p - q]]'
      when: p != q
      feedback: '[[p]]% is not €[[p]]. Work out each percentage of the price.'
    - name: stops before the last step
      answer: '[[mid]]'
      feedback: That is the price after the rise. Now take off [[q]]% of it.

- id: percent_change_rise
  name: A rise as a percentage
  template:
    count: 10
    variables:
    - thing from plant | fish | snake
    - n in 20, 30, 40, 50, 60, 80
    - p in 10, 20, 25, 50
    - c = n*p/100
    conditions: ['c % 1 = 0']
    task:
      observables:
      - parents: percent_change
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: A [[thing]] grows from [[n]] cm to [[n + c]] cm. Find the percentage increase.
          key: '[[p]]%'
          hint: How much did it grow? What fraction of its size at the start is that?
          solution: |
            The increase is $[[n + c]] - [[n]] = [[c]]$ cm.

            $\frac{[[c]]}{[[n]]} = [[p/100 : tex]] = [[p]]\%$
    misconceptions:
    - &gives_difference
      name: gives the amount, not the percentage
      answer: '[[c]]'
      feedback: That is the size of the change. Now write it as a percentage of [[n]].
    - name: divides the change by the new amount
      answer: '[[round(100*c/(n + c), 1) : decimal]] ± 0.7'
      feedback: Compare the change with the amount at the start, [[n]].
    - name: gives the new percentage, not the change
      answer: '[[100 + p]]'
      feedback: The new size is [[100 + p]]% of the old one. The increase is only the part above 100%.

- id: percent_change_fall
  name: A fall as a percentage
  template:
    count: 10
    variables:
    - what from members of a club | birds on a lake | cars in a car park | visitors to a museum
    - n in 40, 50, 60, 80, 120, 150, 200, 250, 300
    - p in 5, 15, 20, 30, 40, 60, 75
    - c = n*p/100
    conditions: ['c % 1 = 0']
    task:
      observables:
      - parents: percent_change
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: The number of [[what]] falls from [[n]] to [[n - c]]. Find the percentage decrease.
          key: '[[p]]%'
          also_right: ['-[[p]]%']
          hint: Find the change. Compare it with the number at the start.
          solution: |
            The decrease is $[[n]] - [[n - c]] = [[c]]$.

            $\frac{[[c]]}{[[n]]} = [[p/100 : tex]] = [[p]]\%$
    misconceptions:
    - *gives_difference
    - name: divides the change by the new amount
      answer: '[[round(100*c/(n - c), 1) : decimal]] ± 0.7'
      when: round(100*c/(n - c)) != p
      feedback: Compare the change with the amount at the start, [[n]].
    - name: gives the new percentage, not the change
      answer: '[[100 - p]]'
      feedback: That is the percentage that is left. What percentage has gone?

- id: percent_change_profit
  name: Percentage profit
  template:
    count: 10
    variables:
    - things from plants | mugs | caps | candles
    - m in 10, 12, 15, 20, 24, 25, 30, 40
    - price in 2..8
    - p in 20, 25, 40, 50, 60, 80, 150
    - n = m*price*100/(100 + p)
    - c = m*price - n
    conditions: ['n % 10 = 0', 'n != 100']
    task:
      observables:
      - parents: percent_change
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            A shop pays €[[n]] for a box of [[m]] [[things]]. It sells every one, at €[[price]] each.

            What is its profit, as a percentage of what it paid?
          key: '[[p]]%'
          hint: Find how much money comes in. Take away what the shop paid to get the profit.
          solution: |
            The shop gets $[[m]] \times €[[price]] = €[[n + c]]$.

            Its profit is $€[[n + c]] - €[[n]] = €[[c]]$.

            $\frac{[[c]]}{[[n]]} = [[p/100 : tex]] = [[p]]\%$
    misconceptions:
    - name: gives the amount, not the percentage
      answer: '[[c]]'
      feedback: That is the profit in euros. Now write it as a percentage of €[[n]].
    - name: divides the change by the new amount
      answer: '[[round(100*c/(n + c), 1) : decimal]] ± 0.7'
      feedback: Compare the profit with what the shop paid, €[[n]].
    - name: gives the new percentage, not the change
      answer: '[[100 + p]]'
      feedback: That counts all the money that comes in. Take away what the shop paid first.

- id: simple_interest_earned
  name: Interest over some years
  template:
    count: 10
    variables: ['n in 200..900 step 100', 'r in 2..5', 't in 2..5', 'year = n*r/100']
    task:
      observables:
      - parents: simple_interest
        difficulty: easy
        question:
          type: number
          prompt: You save €[[n]] at [[r]]% simple interest a year. How much interest do you earn in [[t]] years?
          key: €[[year*t]]
          hint: Find the interest for one year first. Start with 1% of €[[n]].
          solution: |
            1% of €[[n]] is €[[n/100]], so one year earns $[[r]] \times €[[n/100]] = €[[year]]$.

            [[t]] years earn $[[t]] \times €[[year]] = €[[year*t]]$.
    misconceptions:
    - name: ignores the number of years
      answer: '[[year]]'
      feedback: That is the interest for one year. You earn it [[t]] times.
    - name: mixes up the interest and the total
      answer: '[[n + year*t]]'
      feedback: That is all your money at the end. The interest is only the extra.
    - name: mixes up tenths and hundredths
      answer: '[[10*year*t]]'
      feedback: '[[r]]% is [[r]] hundredths. To find 1%, divide by 100.'

- id: simple_interest_loan
  name: The total to pay back
  template:
    count: 10
    variables:
    - who, thing from farmer, pump | baker, mixer | student, laptop | musician, piano
    - n in 600, 800, 1200, 1500, 2000, 2500
    - r in 4, 5, 6, 8, 10
    - t in 2..4
    - year = n*r/100
    task:
      observables:
      - parents: simple_interest
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            A [[who]] borrows €[[n]] to buy a [[thing]]. The loan is for [[t]] years, at [[r]]% simple interest a year.

            How much must the [[who]] pay back in all?
          key: €[[n + year*t]]
          hint: The [[who]] pays back the loan and the interest for every year.
          solution: |
            One year's interest is [[r]]% of €[[n]], which is €[[year]].

            For [[t]] years it is $[[t]] \times €[[year]] = €[[year*t]]$.

            $€[[n]] + €[[year*t]] = €[[n + year*t]]$
    misconceptions:
    - name: mixes up the interest and the total
      answer: '[[year*t]]'
      feedback: That is the interest. The €[[n]] must be paid back too.
    - name: ignores the number of years
      answer: '[[n + year]]'
      feedback: That has the interest for only one year. The loan is for [[t]] years.
    - name: counts the loan again each year
      answer: '[[(n + year)*t]]'
      feedback: The €[[n]] is paid back only once. Multiply just the interest by [[t]].

- id: simple_interest_rate
  name: Find the rate of interest
  template:
    count: 10
    variables:
    - name from Amara | Luca | Hana | Tariq | Chen
    - n in 200, 300, 400, 500, 600, 800, 2000
    - r in 2..6
    - t in 2..5
    - year = n*r/100
    conditions: ['r != t']
    task:
      observables:
      - parents: simple_interest
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            [[name]] saves €[[n]] and earns simple interest. After [[t]] years the money has grown to €[[n + year*t]].

            What is the interest rate, as a percentage a year?
          key: '[[r]]%'
          hint: Find all the interest, then the interest for one year.
          solution: |
            The interest is $€[[n + year*t]] - €[[n]] = €[[year*t]]$.

            For one year it is $€[[year*t]] \div [[t]] = €[[year]]$.

            $\frac{[[year]]}{[[n]]} = \frac{[[r]]}{100} = [[r]]\%$
    misconceptions:
    - name: ignores the number of years
      answer: '[[r*t]]'
      feedback: That is the percentage for all [[t]] years together. Find it for one year.
    - name: gives the amount, not the percentage
      answer: '[[year]]'
      feedback: That is one year's interest in euros. Write it as a percentage of €[[n]].

- id: reverse_percent_bars
  name: Undo a rise, with bars
  template:
    count: 10
    variables:
    - thing from ticket | game | bag | lamp
    - p in 20, 25, 50
    - d = 100/p
    - k in 4..15
    - n = d*k
    - a = n + k
    conditions: ['a > p']
    task:
      observables:
      - parents: reverse_percent
        difficulty: easy
        question:
          type: number
          prompt: |
            The price of a [[thing]] goes up by [[p]]%. It now costs €[[a]]. What did it cost before?

            ```figure
            bar model
            Before: [[d]] parts as [[p]]%
            Now: [[d + 1]] parts as [[p]]%
            ```
          key: €[[n]]
          hint: The longer bar is €[[a]]. What is one part worth?
          solution: |
            €[[a]] is [[100 + p]]%, which is [[d + 1]] parts. One part is $€[[a]] \div [[d + 1]] = €[[k]]$.

            The old price is [[d]] parts: $[[d]] \times €[[k]] = €[[n]]$.
    misconceptions:
    - name: takes the percentage of the new amount
      answer: '[[a*(100 - p)/100 : money]]'
      feedback: The [[p]]% was a share of the old price, not of €[[a]]. So €[[a]] is [[100 + p]]% of the old price.
    - name: treats the percentage as an amount
      answer: '[[a - p]]'
      feedback: The price went up by [[p]]%, not by €[[p]].
    - name: gives the change, not the original amount
      answer: '[[k]]'
      feedback: That is the rise, which is one part. The old price is [[d]] parts.

- id: reverse_percent_sale
  name: The price before a sale
  template:
    count: 10
    variables:
    - thing from coat | tent | desk | guitar | rug
    - p, part from 10, 10 | 20, 20 | 25, 25 | 30, 10 | 40, 20
    - k in 11..20
    - n = k*100/part
    - a = n*(100 - p)/100
    conditions: ['n != 100']
    task:
      observables:
      - parents: reverse_percent
        difficulty: medium
        question:
          type: number
          prompt: After [[p]]% is taken off, a [[thing]] costs €[[a]]. What did it cost before?
          key: €[[n]]
          hint: The old price is 100%. What percentage of it is €[[a]]?
          solution: |
            €[[a]] is $100\% - [[p]]\% = [[100 - p]]\%$ of the old price.

            [[part]]% is $€[[a]] \div [[(100 - p)/part]] = €[[k]]$.

            100% is $[[100/part]] \times €[[k]] = €[[n]]$.
    misconceptions:
    - name: takes the percentage of the new amount
      answer: '[[a*(100 + p)/100 : money]]'
      feedback: The [[p]]% was a share of the old price, not of €[[a]]. So €[[a]] is [[100 - p]]% of the old price.
    - name: repeats the operation instead of undoing it
      answer: '[[a*(100 - p)/100 : money]]'
      feedback: The [[p]]% has already been taken off. The old price was more than €[[a]].
    - name: treats the percentage as an amount
      answer: '[[a + p]]'
      feedback: The price fell by [[p]]%, not by €[[p]].

- id: reverse_percent_tax
  name: The tax inside a price
  template:
    count: 10
    variables:
    - thing from phone | bike | sofa | camera | fridge
    - p, part from 5, 5 | 10, 10 | 15, 5 | 20, 20 | 25, 25
    - n in 200, 240, 300, 360, 400, 500, 600, 800
    - c = n*p/100
    - a = n + c
    - k = n*part/100
    conditions: ['part > 5 or n % 200 = 0']
    task:
      observables:
      - parents: reverse_percent
        difficulty: hard
        question:
          type: number
          prompt: |
            A shop adds [[p]]% tax to its prices. With the tax, a [[thing]] costs €[[a]].

            How much of the €[[a]] is **tax**?
          key: €[[c]]
          hint: The price before tax is 100%. What percentage is the price with tax?
          solution: |
            €[[a]] is [[100 + p]]% of the price before tax.

            [[part]]% is $€[[a]] \div [[(100 + p)/part]] = €[[k]]$, so 100% is €[[n]].

            The tax is $€[[a]] - €[[n]] = €[[c]]$.
    misconceptions:
    - name: takes the percentage of the new amount
      answer: '[[a*p/100 : money]]'
      feedback: The tax is [[p]]% of the price before tax, not of €[[a]].
    - name: gives the original amount, not the change
      answer: '[[n]]'
      feedback: That is the price before tax. How much was added to it?
