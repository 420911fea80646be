# From this folder: errand test --config errand.yaml scenarios.yaml
page_tools:
  - name: addItem
    description: Add an item to the shopping list
    input_schema: {type: object, properties: {text: {type: string}}, required: [text]}
  - name: clearList
    description: Remove every item from the shopping list
    danger: destructive
context: {items: [bread]}

scenarios:
  - name: adds an item
    message: Add item oat milk
    results:
      - {tool: addItem, output: {count: 2}}
    expect:
      calls:
        - {tool: addItem, input: {text: oat milk}}
      never_calls: [clearList]

  - name: passes an error on
    message: Add item tea
    results:
      - {tool: addItem, error: The list is full}
    expect:
      says: [full]

  - name: asks before it clears the list
    message: Clear the list
    results:
      - {tool: clearList, decline: true}
    expect:
      calls:
        - {tool: clearList, asks: true}
