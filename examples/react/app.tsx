import { StrictMode, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { ErrandChat } from "./ErrandChat.js";

function App() {
  const [tasks, setTasks] = useState([{ id: 1, title: "Try the example", done: false }]);
  const setDone = (id: number, done: boolean) => setTasks((all) => all.map((task) => (task.id === id ? { ...task, done } : task)));

  return (
    <>
      <section>
        <h1>Tasks</h1>
        <ol>
          {tasks.map(({ id, title, done }) => (
            <li key={id}>
              <label>
                <input type="checkbox" checked={done} onChange={(event) => setDone(id, event.target.checked)} /> {title}
              </label>
            </li>
          ))}
        </ol>
      </section>
      <ErrandChat
        agent="planner"
        getContext={() => ({ tasks })}
        // flushSync renders before the result is sent, so the context and the next call see the change.
        clientTools={{
          addTask: {
            description: "Add a task",
            inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] },
            run({ title }) {
              const task = { id: tasks.length + 1, title, done: false };
              flushSync(() => setTasks([...tasks, task]));
              return task;
            },
          },
          finishTask: {
            description: "Mark a task as done",
            inputSchema: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
            idempotent: true,
            run({ id }) {
              if (!tasks.some((task) => task.id === id)) throw new Error(`There is no task ${id}.`);
              flushSync(() => setDone(id, true));
              return { id, done: true };
            },
          },
        }}
      />
    </>
  );
}

createRoot(document.querySelector("main")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
